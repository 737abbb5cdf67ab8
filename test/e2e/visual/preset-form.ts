import assert from 'node:assert/strict';
import { decode } from 'fast-png';
import { eventually } from '../../launch/eventually';
import type { VisualWindow } from '../../launch/visual-window';
import { difference } from '../picture';
import { button, field, pickEntry, row, section, sectionDrawn, shows, slider, typeInto, undo } from './controls';

export function describePresetForm(windowOf: () => VisualWindow): void {
  describe('the preset form', () => {
    it('drafts a drag without touching the text, commits it as one minimal edit, and undoes it', async () => {
      const window = windowOf();
      const [name, text] = ['drag.storm.json', '// Mine\r\n{\r\n\t"anvil": { "depth": 1.0, /* low */ },\r\n}\r\n'];
      const editor = await window.open(name, text);
      const { version } = await window.document(name);
      await sectionDrawn(editor);
      const before = await window.picture(section(editor));
      const looksChanged = () =>
        eventually(async () => assert.ok(difference(before, await window.picture(section(editor))) > 0.01));
      const looksAsBefore = () =>
        eventually(async () => assert.equal(difference(before, await window.picture(section(editor))), 0));

      await window.drag(
        slider(editor, 'Anvil depth'),
        [
          [0.99, 0.5],
          [0.7, 0.5],
          [0.29, 0.5],
        ],
        async () => {
          await looksChanged();
          assert.deepEqual(await window.document(name), { text, version, isDirty: false });
        },
      );
      await window.textBecomes(name, text.replace('1.0', '0.3'));
      assert.equal((await window.document(name)).version, version + 1);
      await looksChanged();
      await undo(window);
      await window.textBecomes(name, text);
      await looksAsBefore();

      await window.drag(
        slider(editor, 'Anvil depth'),
        [
          [0.5, 0.5],
          [0.2, 0.5],
        ],
        async () => {
          await looksChanged();
          await window.page.keyboard.press('Escape');
        },
      );
      await looksAsBefore();
      await window.page.keyboard.press('ControlOrMeta+Shift+Z');
      await window.textBecomes(name, text.replace('1.0', '0.3'));
    });

    it('marks what is changed and inherited, shows clamps at their field, and resets', async () => {
      const window = windowOf();
      window.write('base/parent.storm.json', '{ "shape": { "radius": 4000, "windDegrees": 10 } }');
      const name = 'child.storm.json';
      const top = '{\n  "extends": "base/parent.storm.json"';
      const editor = await window.open(name, `${top},\n  "shape": { "windDegrees": 400 }\n}`);
      await shows(field(editor, 'Shape radius'), '4000');
      await row(editor, 'shape.radius').getByRole('img', { name: 'Inherited from parent.storm.json' }).waitFor();
      assert.equal(await row(editor, 'shape.resolution').getByRole('img').count(), 0);
      await row(editor, 'shape.windDegrees').getByText('is 400 and acts as 360').waitFor();
      await typeInto(field(editor, 'Shape wind degrees'), '360\n');
      await window.textBecomes(name, /"windDegrees": 360 /);
      await row(editor, 'shape.windDegrees').hover();
      await editor.locator('.help', { hasText: /0 to 360.*compass bearing/ }).waitFor();

      await button(editor, 'Show only changed parameters').click();
      await eventually(async () => assert.equal(await editor.locator('.row').count(), 2));
      await button(editor, 'Show all parameters').click();
      await button(editor, 'Reset shape wind degrees to that of parent.storm.json').click();
      await window.textBecomes(name, `${top}\n}`);
      await shows(field(editor, 'Shape wind degrees'), '10');
      window.write('base/parent.storm.json', '{ "shape": { "radius": 900 } }');
      await shows(field(editor, 'Shape radius'), '900');
    });

    it('works from the keyboard alone, and gives every control a name', async () => {
      const window = windowOf();
      const { keyboard } = window.page;
      const name = 'keys.storm.json';
      const editor = await window.open(name, '{ "seed": 1 }');
      await editor.getByRole('searchbox').focus();
      await keyboard.type('shape clockw');
      for (const key of ['Tab', 'Tab', 'Tab', 'Space']) await keyboard.press(key);
      await window.textBecomes(name, '{ "seed": 1, "shape": { "clockwise": true } }');
      await undo(window);

      await editor.getByRole('searchbox').fill('motion transition');
      for (const key of ['Tab', 'Tab', 'Tab', 'ArrowDown']) await keyboard.press(key);
      await window.textBecomes(name, '{ "seed": 1, "motion": { "transition": "speedBlend" } }');
      await undo(window);

      await editor.getByRole('searchbox').fill('bearing compass');
      await field(editor, 'Shape wind degrees').focus();
      for (let repeat = 0; repeat < 5; repeat++) await keyboard.down('ArrowUp');
      await keyboard.up('ArrowUp');
      await window.textBecomes(name, '{ "seed": 1, "shape": { "windDegrees": 85 } }');
      await undo(window);
      await window.textBecomes(name, '{ "seed": 1 }');

      await editor.getByRole('searchbox').fill('.');
      await row(editor, 'structure.funnel.strength').waitFor();
      const tree = await editor.locator('.editor').ariaSnapshot();
      assert.ok(tree.split('- spinbutton "').length > 80);
      assert.doesNotMatch(tree, /- (button|slider|spinbutton|textbox|checkbox|combobox|tab|radio|option)( \[|:|$)/m);
    });

    it('takes numbers as people type them, and says why when it cannot', async () => {
      const window = windowOf();
      const name = 'typed.storm.json';
      const editor = await window.open(name, '{ "shape": { "radius": 500 } }');
      const radius = field(editor, 'Shape radius');
      await typeInto(radius, '7,500\n');
      await editor.getByRole('alert').getByText('could be 7500 or 7.500').waitFor();
      await shows(radius, '500');
      await typeInto(radius, '1200,5 m');
      await window.page.keyboard.press('Tab');
      await window.textBecomes(name, '{ "shape": { "radius": 1200.5 } }');
      await typeInto(radius, '3\n');
      await editor.getByRole('alert').getByText('Set to 100').waitFor();
      await window.textBecomes(name, '{ "shape": { "radius": 100 } }');
      await window.drag(field(editor, 'Shape wind degrees'), [
        [0.1, 0.5],
        [1.5, 0.5],
      ]);
      await window.textBecomes(name, /"radius": 100, "windDegrees": 1\d\d }/);
    });

    it('shows linear colours in sRGB, and keeps the form in which each was written', async () => {
      const window = windowOf();
      const name = 'colour.storm.json';
      const colours = (base: string, brim: string) => `{ "lighting": { "baseColor": ${base}, "brimColor": ${brim} } }`;
      const editor = await window.open(name, colours('"#FF8000"', '[0.5, 0.5, 0.5]'));
      await editor.getByRole('searchbox').fill('lighting colour');
      const swatch = button(editor, 'Lighting brim colour picker');
      const { x = 0, y = 0 } = (await swatch.boundingBox()) ?? {};
      const { data } = decode(await window.page.screenshot({ clip: { x: x + 9, y: y + 9, width: 1, height: 1 } }));
      assert.deepEqual([...data.subarray(0, 3)], [188, 188, 188]);

      await typeInto(editor.getByRole('textbox', { name: 'Lighting brim colour, sRGB' }), '80ff00\n');
      await button(editor, 'Lighting base colour picker').click();
      await window.drag(slider(editor, 'Lighting base colour saturation and brightness'), [
        [0.5, 0.5],
        [-0.2, -0.2],
      ]);
      await window.textBecomes(name, colours('"#FFFFFF"', '[0.2159, 1, 0]'));
    });

    it('mends a missing reference with its picker, and makes a new file to refer to', async () => {
      const window = windowOf();
      window.write('paint/found.storm-profile.json', '{}');
      const name = 'refs/a.storm.json';
      const editor = await window.open(name, '{ "profile": "gone.storm-profile.json" }');
      await row(editor, 'profile').getByText('There is no file').waitFor();
      await button(editor, 'Profile: gone.storm-profile.json').click();
      await pickEntry(window, 'found.storm-profile.json');
      await window.textBecomes(name, '{ "profile": "../paint/found.storm-profile.json" }');
      await editor.locator('.notice').waitFor({ state: 'detached' });

      await button(editor, 'Flow: Default').click();
      await pickEntry(window, 'New flow');
      await window.page.getByText('The name of the file').waitFor();
      await window.page.keyboard.press('Enter');
      await button(editor, 'Open a.storm-flow.json').click();
      await window.editor('a.storm-flow.json');
    });

    it('shows text from files as text', async () => {
      const window = windowOf();
      const markup = '<img src=x onerror=alert(1)><b>bold';
      window.write('<b>x.storm.json', '{ "seed": 9 }');
      const asset = { description: markup, extends: '<b>x.storm.json', flow: `${markup}.storm-flow.json` };
      const editor = await window.open('markup.storm.json', JSON.stringify(asset));
      await shows(editor.getByRole('textbox', { name: 'Description' }), markup);
      await editor.getByRole('img', { name: 'Inherited from <b>x.storm.json' }).waitFor();
      await editor.locator('.notice').getByText(markup).waitFor();
      assert.equal(await editor.locator('img, b').count(), 0);
    });

    it('repaints its canvas when the theme changes', async () => {
      const window = windowOf();
      const editor = await window.open('theme.storm.json', '{}');
      const pixels = () => section(editor).evaluate((canvas: HTMLCanvasElement) => canvas.toDataURL());
      await sectionDrawn(editor);
      const dark = await pixels();
      await window.setting('workbench.colorTheme', 'Default Light Modern');
      await eventually(async () => assert.notEqual(await pixels(), dark));
      await window.setting('workbench.colorTheme', 'Default Dark Modern');
      await eventually(async () => assert.equal(await pixels(), dark));
    });
  });
}
