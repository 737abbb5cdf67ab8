import assert from 'node:assert/strict';
import type { Frame } from 'playwright-core';
import { eventually } from '../../launch/eventually';
import type { VisualWindow } from '../../launch/visual-window';
import { button, field, shows, typeInto } from './controls';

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

    it('locks while the extension host is too busy to answer, and then has the edit made exactly once', async () => {
      const window = windowOf();
      const name = 'busy.storm-scene.json';
      const editor = await window.open(name, '{ "cues": [] }');
      await button(editor, 'Cues 0').click();
      const release = window.pathOf('release');
      await window.inHost((_, file) => {
        const { existsSync } = process.getBuiltinModule('fs');
        setTimeout(() => {
          while (!existsSync(file)) Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, 20);
        }, 1);
      }, release);
      try {
        await button(editor, 'Add cue').click();
        await editor.getByRole('alert').getByText('not answering').waitFor();
      } finally {
        window.write('release', '');
      }
      await typeInto(field(editor, 'Cues 1 time').and(editor.locator(':read-write')), '7\n');
      await window.textBecomes(name, '{ "cues": [\n  { "time": 7 }\n] }');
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
