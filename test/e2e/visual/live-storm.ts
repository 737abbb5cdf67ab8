import assert from 'node:assert/strict';
import { eventually } from '../../launch/eventually';
import type { VisualWindow } from '../../launch/visual-window';
import { meanBrightness } from '../picture';
import { button, slider, undo } from './controls';

export function describeLiveStorm(windowOf: () => VisualWindow): void {
  describe("the storm in the preset editor's tab", () => {
    it('follows a drag before it is released, and an undo, and never edits the file by its camera', async () => {
      const window = windowOf();
      const [name, text] = ['live.storm.json', '{ "density": { "amount": 0.05 } }'];
      const editor = await window.open(name, text);
      await button(editor, 'Pause').click();
      const view = editor.getByRole('combobox', { name: 'View' });
      await view.click();
      await view.getByRole('option', { name: 'Opacity' }).click();
      const canvas = editor.locator('.storm-view canvas').first();
      await editor.getByText('converged').waitFor();
      const cover = async () => meanBrightness(await window.picture(canvas));
      const full = await cover();
      assert.ok(full > 0.1);

      await window.drag(
        slider(editor, 'Density amount'),
        [
          [0.2, 0.5],
          [-0.1, 0.5],
        ],
        async () => {
          await eventually(async () => assert.ok((await cover()) < full - 0.05));
          assert.equal((await window.document(name)).text, text);
        },
      );
      await window.textBecomes(name, text.replace('0.05', '0'));
      await undo(window);
      await window.textBecomes(name, text);
      await eventually(async () => assert.ok(Math.abs((await cover()) - full) < 0.01));

      await window.drag(canvas, [
        [0.5, 0.5],
        [0.9, 0.8],
      ]);
      await eventually(async () => assert.ok(Math.abs((await cover()) - full) > 0.01));
      assert.equal((await window.document(name)).isDirty, false);
    });
  });
}
