import assert from 'node:assert/strict';
import type { Frame } from 'playwright-core';
import { eventually } from '../../launch/eventually';
import type { VisualWindow } from '../../launch/visual-window';
import { contrast, difference, meanBrightness } from '../picture';
import { button, field, slider, typeInto, undo } from './controls';

const name = 'a.storm-noise.json';
const text = '{ "channels": [{ "type": "worley", "range": [0, 1] }, { "frequency": 2 }] } // Mine';
const sliceIn = (editor: Frame) => editor.getByRole('img', { name: /^The slice/ });
const choose = (editor: Frame, choice: string) => editor.getByRole('radio', { name: choice, exact: true }).click();
const mean = async (editor: Frame) => Number(/Mean ([\d.]+)/.exec(await editor.getByText(/^Mean /).innerText())?.[1]);

export function describeNoiseEditor(windowOf: () => VisualWindow): void {
  describe('the noise editor', () => {
    it("shows a drag of the histogram's handle at once, and writes it on release as one step", async () => {
      const window = windowOf();
      const editor = await window.open(name, text);
      const dim = await mean(editor);
      const before = meanBrightness(await window.picture(sliceIn(editor)));
      await window.drag(
        slider(editor, 'High end of the range'),
        [
          [0.5, 0.5],
          [-7, 0.5],
        ],
        async () => {
          await eventually(async () =>
            assert.ok(meanBrightness(await window.picture(sliceIn(editor))) > before + 0.05),
          );
          assert.ok((await mean(editor)) > dim + 0.1);
          assert.equal((await window.document(name)).text, text);
        },
      );
      await window.textBecomes(name, /"range": \[0, 0\.\d+\] }, { "frequency": 2 }\] } \/\/ Mine$/);
      await undo(window);
      await window.textBecomes(name, text);

      await button(editor, 'Fit range').click();
      await window.textBecomes(name, /"range": \[-0\.\d+, 0\.\d+\]/);
      assert.ok(Math.abs((await mean(editor)) - 0.5) <= 0.01);
    });

    it('shows each channel, slice and plane, tiles with no seam, and edits nothing by that', async () => {
      const window = windowOf();
      const editor = await window.open(name, text);
      await mean(editor);
      let last = await window.picture(sliceIn(editor));
      for (const look of [
        () => slider(editor, 'Slice').fill('3'),
        () => choose(editor, 'XZ'),
        () => editor.getByRole('tab', { name: 'Green' }).click(),
        () => choose(editor, 'Tiled'),
      ]) {
        await look();
        last = await eventually(async () => {
          const picture = await window.picture(sliceIn(editor));
          assert.ok(difference(picture, last) > 0.02 && contrast(picture) > 0.02);
          return picture;
        });
      }
      // The middle row crosses the edges of several tiles, and the picture's own edge just before it starts.
      const row = last.brightness.slice(last.width * (last.height >> 1)).slice(2, last.width - 2);
      const steps = row.slice(1).map((value, at) => Math.abs(value - (row[at] ?? NaN)));
      assert.ok(Math.max(...steps.slice(8, -8)) < 0.03 && Math.max(...steps.slice(0, 8)) > 0.05);
      assert.equal(await field(editor, 'Channels 2 frequency').inputValue(), '2');
      assert.equal((await window.document(name)).isDirty, false);
    });

    it('keeps a square within the limit of a volume, and says what cannot tile', async () => {
      const window = windowOf();
      const editor = await window.open(name, '{ "dimensions": 2, "channels": [{ "frequency": 2.5 }] }');
      await editor.getByText(/only a whole number of cells can tile/).waitFor();
      await typeInto(field(editor, 'Resolution'), '1024\n');
      await window.textBecomes(name, /"resolution": 1024/);
      await choose(editor, '3D');
      await window.textBecomes(name, /"dimensions": 3,.*"resolution": 256/);
    });
  });
}
