import assert from 'node:assert/strict';
import type { Frame } from 'playwright-core';
import { eventually } from '../../launch/eventually';
import type { VisualWindow } from '../../launch/visual-window';
import { field, shows, typeInto } from './controls';

async function assertView(editor: Frame, seed: string): Promise<void> {
  await shows(editor.getByRole('searchbox'), 'seed');
  await editor.getByRole('tab', { name: 'Layer top', selected: true }).waitFor();
  await shows(field(editor, 'Seed'), seed);
}

export function describeRestarts(windowOf: () => VisualWindow): void {
  describe('an editor', () => {
    it('keeps its view through a save, a reload and a move to another window, and unsaved edits too', async () => {
      const window = windowOf();
      const { page } = window;
      const name = 'kept.storm.json';
      const editor = await window.open(name, '{ "seed": 1 }');
      await editor.getByRole('tab', { name: 'Layer top' }).click();
      await editor.getByRole('searchbox').fill('seed');
      await typeInto(field(editor, 'Seed'), '2\n');
      await page.keyboard.press('ControlOrMeta+S');
      await eventually(() => assert.equal(window.onDisk(name), '{ "seed": 2 }'));
      await assertView(editor, '2');

      await typeInto(field(editor, 'Seed'), '3\n');
      await window.textBecomes(name, '{ "seed": 3 }');
      await window.reload();
      await assertView(await window.editor(name), '3');
      await page.locator('.tab.dirty').waitFor();
      assert.equal(window.onDisk(name), '{ "seed": 2 }');

      const [popup] = await Promise.all([
        page.waitForEvent('popup'),
        window.command('workbench.action.moveEditorToNewWindow'),
      ]);
      await popup.setViewportSize({ width: 1000, height: 700 });
      const [moved] = (await window.editors(name, 1, popup)) as [Frame];
      await assertView(moved, '3');
      await window.closeAll();
    });

    it('locks when the extension host has restarted, and says that the edit did not reach the file', async () => {
      const window = windowOf();
      const name = 'restart.storm.json';
      const editor = await window.open(name, '{ "seed": 1 }');
      await field(editor, 'Seed').click();
      await window.restartHost();
      await typeInto(field(editor, 'Seed'), '2\n');
      await editor.getByRole('alert').getByText('Your last change has not reached the file').waitFor();
      assert.equal(await field(editor, 'Seed').isEditable(), false);

      const reopened = await window.open(name, '{ "seed": 1 }');
      await typeInto(field(reopened, 'Seed'), '3\n');
      await window.textBecomes(name, '{ "seed": 3 }');
    });
  });
}
