import assert from 'node:assert/strict';
import type { Frame } from 'playwright-core';
import type { VisualWindow } from '../../launch/visual-window';
import { button, field, pickEntry, shows, slider, typeInto } from './controls';

async function assertLocked(window: VisualWindow, editor: Frame, name: string): Promise<void> {
  const before = await window.document(name);
  const depth = await field(editor, 'Anvil depth').inputValue();
  await window.drag(slider(editor, 'Anvil depth'), [
    [0.8, 0.5],
    [0.1, 0.5],
  ]);
  await window.drag(editor.locator('.curve-plot .paper'), [
    [0.3, 0],
    [0.4, 0.5],
  ]);
  await window.page.keyboard.press('Delete');
  await typeInto(field(editor, 'Anvil depth'), '0.2\n');
  await window.page.keyboard.press('ArrowDown');
  assert.equal(await field(editor, 'Anvil depth').inputValue(), depth);
  assert.deepEqual(await window.document(name), before);
}

export function describeLocks(windowOf: () => VisualWindow): void {
  describe('a locked editor', () => {
    it('keeps the last good values over broken JSON and conflict markers, and offers the text', async () => {
      const window = windowOf();
      const name = 'broken.storm.json';
      const editor = await window.open(name, '{ "seed": 5 }');
      await window.setText(name, '{ "seed": 6, "anvil": {');
      await editor.getByRole('alert').getByText('These are the last good values').waitFor();
      await assertLocked(window, editor, name);
      await window.setText(name, '{\n<<<<<<< ours\n"seed": 7\n=======\n"seed": 8\n>>>>>>> theirs\n}');
      await editor.getByRole('alert').getByText('merge conflict markers').waitFor();
      await shows(field(editor, 'Seed'), '5');

      await window.setText(name, '{ "seed": 8 }');
      await shows(field(editor, 'Seed'), '8');
      await window.drag(
        slider(editor, 'Anvil depth'),
        [
          [0.8, 0.5],
          [0.5, 0.5],
        ],
        async () => {
          await window.setText(name, '{ "seed": 8');
          await shows(field(editor, 'Anvil depth'), '1');
        },
      );
      await button(editor, 'Open as Text').click();
      await window.page.locator('.monaco-editor[data-uri$="/broken.storm.json"]').waitFor();
      await window.textBecomes(name, '{ "seed": 8');
    });

    it('never rewrites a newer version, not even to load a preset', async () => {
      const window = windowOf();
      const [name, text] = ['newer.storm.json', '{ "version": 2, "hail": true }'];
      const editor = await window.open(name, text);
      await editor.getByRole('alert').getByText('from a newer Stormwright').waitFor();
      assert.equal(await editor.getByRole('spinbutton').count(), 0);
      const loading = window.command('stormwright.loadPreset');
      await pickEntry(window, 'builtin:classic');
      await loading;
      await window.page.locator('.notification-list-item', { hasText: 'version 2' }).waitFor();
      await window.textBecomes(name, text);
      await window.command('notifications.clearAll');
    });

    it('shows a file that is read-only by a setting or by its file system as such', async () => {
      const window = windowOf();
      const name = 'fixed/a.storm.json';
      await window.setting('files.readonlyInclude', { 'fixed/**': true });
      const editor = await window.open(name, '{ "seed": 5 }');
      await editor.getByText('This file is read-only').waitFor();
      await assertLocked(window, editor, name);
      await window.setting('files.readonlyInclude', undefined);
      await editor.getByText('This file is read-only').waitFor({ state: 'detached' });
      await typeInto(field(editor, 'Seed'), '6\n');
      await window.textBecomes(name, '{ "seed": 6 }');

      await window.inHost(({ commands, Uri, workspace }) => {
        workspace.registerTextDocumentContentProvider('archive', { provideTextDocumentContent: () => '{ "seed": 3 }' });
        return commands.executeCommand('stormwright.openVisualEditor', Uri.parse('archive:/old.storm.json'));
      });
      const archived = await window.editor('old.storm.json');
      await archived.getByText('This file is read-only').waitFor();
      await shows(field(archived, 'Seed'), '3');
    });
  });

  describe('an untitled file', () => {
    it('can be edited, and can refer only to built-ins', async () => {
      const window = windowOf();
      await window.closeAll();
      window.write('beside.storm.json', '{}');
      await window.command('workbench.action.files.newUntitledFile');
      const opening = window.command('stormwright.openVisualEditor');
      await pickEntry(window, 'Preset');
      await opening;
      const editor = await window.editor('Untitled-1');
      await typeInto(field(editor, 'Seed'), '6\n');
      await button(editor, 'Extends: None').click();
      await window.page.getByPlaceholder('save this one in a folder first').waitFor();
      assert.doesNotMatch(await window.page.locator('.quick-input-list').innerText(), /\.storm\.json/);
      await pickEntry(window, 'builtin:hollow-eye');
      await window.textBecomes('Untitled-1', '{\n  "seed": 6,\n  "extends": "builtin:hollow-eye"\n}\n');
      await shows(field(editor, 'Shape radius'), '13000');
    });
  });
}
