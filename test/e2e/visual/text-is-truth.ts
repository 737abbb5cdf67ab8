import assert from 'node:assert/strict';
import { parse } from 'jsonc-parser';
import type { Frame } from 'playwright-core';
import { eventually } from '../../launch/eventually';
import type { VisualWindow } from '../../launch/visual-window';
import { button, field, shows, slider, typeInto, undo } from './controls';

/** Presses and releases an arrow key in a field, faster than a person or the host could keep up with. */
function stepQuickly(editor: Frame, name: string, count: number): Promise<void> {
  return field(editor, name).evaluate(async (input, times) => {
    for (let step = 0; step < times; step++) {
      for (const type of ['keydown', 'keyup'])
        input.dispatchEvent(new KeyboardEvent(type, { key: 'ArrowUp', bubbles: true }));
      await new Promise((resolve) => setTimeout(resolve, 4));
    }
  }, count);
}

export function describeTextIsTruth(windowOf: () => VisualWindow): void {
  describe('the text behind an editor', () => {
    it('loses nothing of 200 quick edits from two views, with typing between', async () => {
      const window = windowOf();
      const name = 'race.storm.json';
      await window.open(name, '//\n{\n  "seed": 0,\n  "shape": { "windDegrees": 0 }\n}\n');
      await window.command('workbench.action.splitEditorRight');
      const [first, second] = (await window.editors(name, 2)) as [Frame, Frame];
      await window.inHost(async ({ Range, Uri, ViewColumn, window: editors }, file) => {
        await editors.showTextDocument(Uri.file(file), {
          viewColumn: ViewColumn.Three,
          selection: new Range(0, 2, 0, 2),
        });
      }, window.pathOf(name));
      await Promise.all([field(first, 'Seed').waitFor(), field(second, 'Seed').waitFor()]);
      await window.page.locator('.monaco-editor.focused').waitFor();
      const typed = ' 1234567890'.repeat(6);
      await Promise.all([
        stepQuickly(first, 'Seed', 100),
        stepQuickly(second, 'Shape wind degrees', 100),
        window.page.keyboard.type(typed, { delay: 10 }),
      ]);
      await window.textBecomes(name, `//${typed}\n{\n  "seed": 100,\n  "shape": { "windDegrees": 100 }\n}\n`);
      await shows(field(second, 'Seed'), '100');
      await shows(field(first, 'Shape wind degrees'), '100');
    });

    it('has Ctrl+Z undo the typing in a half-typed field, and the document otherwise', async () => {
      const window = windowOf();
      const name = 'half.storm.json';
      const editor = await window.open(name, '{ "seed": 1 }');
      const seed = field(editor, 'Seed');
      await typeInto(seed, '2\n');
      await window.textBecomes(name, '{ "seed": 2 }');
      await window.page.keyboard.type('345');
      await undo(window);
      await shows(seed, '2');
      await window.page.keyboard.type('6');
      // Nor does a change from elsewhere disturb the typing.
      await window.setText(name, '{ "seed": 2, "anvil": { "depth": 0.5 } }');
      await shows(field(editor, 'Anvil depth'), '0.5');
      await window.page.keyboard.type('7\n');
      await window.textBecomes(name, '{ "seed": 67, "anvil": { "depth": 0.5 } }');
      for (const text of ['{ "seed": 2, "anvil": { "depth": 0.5 } }', '{ "seed": 2 }', '{ "seed": 1 }']) {
        await undo(window);
        await window.textBecomes(name, text);
      }
      await shows(seed, '1');
    });

    it('takes in what is half done on a save or a loss of focus, and follows a revert', async () => {
      const window = windowOf();
      const { keyboard } = window.page;
      const name = 'flush.storm.json';
      const editor = await window.open(name, '{ "seed": 1 }');
      await typeInto(field(editor, 'Seed'), '55');
      await keyboard.press('ControlOrMeta+S');
      await eventually(() => assert.equal(window.onDisk(name), '{ "seed": 55 }'), 20);
      await window.drag(
        slider(editor, 'Anvil depth'),
        [
          [0.8, 0.5],
          [0.5, 0.5],
        ],
        async () => {
          await keyboard.press('ControlOrMeta+S');
          await eventually(() => assert.equal(parse(window.onDisk(name)).anvil.depth, 0.5), 20);
        },
      );
      await eventually(async () => assert.equal((await window.document(name)).isDirty, false));

      await typeInto(field(editor, 'Seed'), '66');
      await window.page.locator('.command-center-center').click();
      await window.textBecomes(name, /"seed": 66/);
      await keyboard.press('Escape');
      await window.command('workbench.action.files.revert');
      await shows(field(editor, 'Seed'), '55');
      window.write(name, '{ "seed": 99 }');
      await shows(field(editor, 'Seed'), '99');
    });

    it('is not touched by looking, however untidy it is', async () => {
      const window = windowOf();
      const [name, text] = [
        'look.storm.json',
        '{"anvil":{"depth":7.000},"curves":{"bodyCoverage":[[1,0],[0.12345,1]]}}',
      ];
      const editor = await window.open(name, text);
      const before = await window.document(name);
      await editor.getByRole('option', { name: 'Key 1' }).click();
      await field(editor, 'Anvil depth').click();
      await window.page.keyboard.press('Enter');
      await window.drag(slider(editor, 'Anvil depth'), [[0.99, 0.5]]);
      await window.drag(editor.getByRole('separator', { name: 'Width of the details' }), [
        [0, 0.5],
        [-80, 0.5],
      ]);
      await editor.getByRole('tab', { name: 'Rings' }).click();
      await editor.getByRole('searchbox').fill('motion');
      await editor.getByRole('checkbox', { name: 'Motion enabled' }).waitFor();
      await button(editor, 'Hide the storm').click();
      // Edits are made in order, so any that the looking made would come before this one.
      await editor.getByRole('checkbox', { name: 'Motion enabled' }).click();
      await window.textBecomes(name, text.replace(/}$/, ',"motion":{"enabled":false}}'));
      assert.equal((await window.document(name)).version, before.version + 1);
    });
  });
}
