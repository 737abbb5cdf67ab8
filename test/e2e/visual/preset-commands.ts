import assert from 'node:assert/strict';
import { eventually } from '../../launch/eventually';
import type { VisualWindow } from '../../launch/visual-window';
import { button, field, pickEntry, shows, typeInto, undo } from './controls';

export function describePresetCommands(windowOf: () => VisualWindow): void {
  describe('commands', () => {
    it('open a file as text by default, and go to its visual editor and back from the title bar', async () => {
      const window = windowOf();
      const { page } = window;
      await window.closeAll();
      window.write('title.storm.json', '{}');
      await window.inHost(
        ({ commands, Uri }, file) => commands.executeCommand('vscode.open', Uri.file(file)),
        window.pathOf('title.storm.json'),
      );
      const text = page.locator('.monaco-editor[data-uri$="/title.storm.json"]');
      await text.waitFor();
      await page.getByRole('button', { name: 'Open Visual Editor' }).click();
      await typeInto(field(await window.editor('title.storm.json'), 'Seed'), '8\n');
      await page.getByRole('button', { name: 'Open as Text' }).click();
      await text.getByText('"seed": 8').waitFor();
    });

    it('save a preset into the presets folder with its unsaved edits and references, and ask before replacing', async () => {
      const window = windowOf();
      const { page } = window;
      await window.setting('stormwright.presetsFolder', 'library/storms');
      window.write('work/wind.storm-flow.json', '{}');
      const editor = await window.open('work/a.storm.json', '{ "flow": "wind.storm-flow.json", "seed": 1 } // Mine');
      const saveAs = async (seed: number) => {
        await typeInto(field(editor, 'Seed'), `${seed}`);
        await button(editor, 'Save Preset As…').click();
        await page.locator('.quick-input-box input').fill('big one');
        await page.keyboard.press('Enter');
      };
      const isSaved = (seed: number) =>
        assert.equal(
          window.onDisk('library/storms/big one.storm.json'),
          `{ "flow": "../../work/wind.storm-flow.json", "seed": ${seed} } // Mine`,
        );
      await saveAs(2);
      await eventually(() => isSaved(2));
      await saveAs(3);
      await page.getByRole('dialog').getByRole('button', { name: 'Cancel' }).click();
      await window.command('notifications.clearAll');
      isSaved(2);
      await saveAs(4);
      await page.getByRole('dialog').getByRole('button', { name: 'Replace' }).click();
      await eventually(() => isSaved(4));
      await window.command('notifications.clearAll');
    });

    it('load a preset from the workspace or a built-in one, each as one undo step', async () => {
      const window = windowOf();
      window.write('far/away/wide.storm.json', '// Wide\n{ "extends": "../root.storm.json", "seed": 77 }');
      window.write('far/root.storm.json', '{ "shape": { "radius": 20000 } }');
      const [name, text] = ['load.storm.json', '{ "seed": 1 } // Before'];
      const editor = await window.open(name, text);
      await button(editor, 'Load Preset…').click();
      await pickEntry(window, 'wide.storm.json');
      const loaded = await window.textBecomes(name, '// Wide\n{ "extends": "far/root.storm.json", "seed": 77 }');
      await shows(field(editor, 'Shape radius'), '20000');
      await button(editor, 'Load Preset…').click();
      await pickEntry(window, 'builtin:hollow-eye');
      await window.textBecomes(name, /hollow eye/);
      await window.command('undo');
      await window.textBecomes(name, loaded);
      await editor.locator('.help').click();
      await undo(window);
      await window.textBecomes(name, text);
    });
  });
}
