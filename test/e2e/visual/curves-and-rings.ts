import assert from 'node:assert/strict';
import { parse } from 'jsonc-parser';
import { eventually } from '../../launch/eventually';
import type { VisualWindow } from '../../launch/visual-window';
import { difference } from '../picture';
import { button, field, section, sectionDrawn, shows, typeInto, undo } from './controls';

export function describeCurvesAndRings(windowOf: () => VisualWindow): void {
  describe('the curve editor', () => {
    const withKeys = (keys: string) => `{ "curves": { "bodyCoverage": [${keys}] } }`;

    it('drags a key, in the text and in the cross-section, and undoes both', async () => {
      const window = windowOf();
      const [name, text] = ['curve.storm.json', withKeys('[0.2, 1], /* shoulder */ [0.6, 1.0], [1, 0.3]')];
      const editor = await window.open(name, text);
      const plot = editor.locator('.curve-plot .paper');
      const picture = async () => {
        await window.page.mouse.move(0, 0);
        return window.picture(section(editor));
      };
      await sectionDrawn(editor);
      const before = await picture();
      await window.drag(plot, [
        [0.2, 0],
        [0.4, 0.5],
        [0.9, 1.1],
      ]);
      await window.textBecomes(name, text.replace('[0.2, 1]', '[0.6, 0]'));
      await eventually(async () => assert.ok(difference(before, await picture()) > 0.03));
      await undo(window);
      await window.textBecomes(name, text);
      await eventually(async () => assert.equal(difference(before, await picture()), 0));
    });

    it('adds, types, interpolates, moves several and deletes keys', async () => {
      const window = windowOf();
      const { keyboard } = window.page;
      const name = 'keys-of-curve.storm.json';
      const editor = await window.open(name, withKeys('[0, 1], [1, 0]'));
      const plot = editor.locator('.curve-plot .paper');
      await window.drag(plot, [
        [0.5, 0.5],
        [0.5, 0.25],
      ]);
      await window.textBecomes(name, /\[0, 1\], \[0\.(49\d|5|50\d), 0\.7[45]\d?\], \[1, 0\]/);
      await typeInto(field(editor, 'Body coverage key x'), '0.4321');
      await keyboard.press('Tab');
      await keyboard.type('0.9\n');
      await editor.getByRole('radio', { name: 'Smooth' }).click();
      await window.textBecomes(name, withKeys('[0, 1], [0.4321, 0.9, "smooth"], [1, 0]'));

      await window.drag(plot, [
        [0.7, 0.3],
        [-0.03, -0.03],
      ]);
      await keyboard.press('Shift+ArrowDown');
      await window.textBecomes(name, withKeys('[0, 0.9], [0.4321, 0.8, "smooth"], [1, 0]'));
      for (const key of ['Home', 'PageDown', 'Delete', 'Enter', '3']) await keyboard.press(key);
      await window.textBecomes(name, withKeys('[0, 0.9], [0.5, 0.45, "step"], [1, 0]'));
    });

    it('takes over an inherited curve whole, one key to a line, and leaves the parent alone', async () => {
      const window = windowOf();
      const parent = '{ "lightning": { "pulse": [[0, 1, "step"], [0.5, 0.2]] } }';
      window.write('pulse-parent.storm.json', parent);
      const name = 'pulse.storm.json';
      const editor = await window.open(name, '{\n  "extends": "pulse-parent.storm.json"\n}');
      await editor.getByRole('searchbox').fill('pulse');
      await button(editor, 'Edit pulse').click();
      await editor.locator('.curve-plot:focus').waitFor();
      await window.page.keyboard.press('ArrowDown');
      await window.textBecomes(name, /"pulse": \[\n {6}\[0, 0\.99, "step"\],\n {6}\[0\.5, 0\.2\]\n {4}\]/);
      assert.equal(window.onDisk('pulse-parent.storm.json'), parent);
    });
  });

  describe('the ring table', () => {
    it('shows the time of a turn, pushes an end back from its neighbour, and removes and adds rings', async () => {
      const window = windowOf();
      const name = 'rings.storm.json';
      const editor = await window.open(name, '{\n  "motion": { "timeScale": 2 }\n}');
      const rings = async () => parse((await window.document(name)).text).motion.rings;
      await editor.getByRole('tab', { name: 'Rings' }).click();
      const turns = editor.locator('.turn');
      assert.equal(await turns.first().innerText(), '60 s');
      await typeInto(field(editor, 'Ring 1 speed'), '0\n');
      await turns.getByText('still').waitFor();
      await typeInto(field(editor, 'Ring 2 end'), '0.9\n');
      await shows(field(editor, 'Ring 2 end'), '0.35');
      await window.textBecomes(name, /\n +{ "end": 0\.35, "speed": 2\.4, "skew": 96 },\n +{ "end": 0\.36,/);

      await button(editor, 'Remove ring 6').click();
      await eventually(async () => assert.deepEqual((await rings()).at(-1), { speed: 0.75, skew: 16 }));
      await button(editor, 'Add Ring').click();
      await eventually(async () => assert.deepEqual((await rings())[4], { end: 0.77, speed: 0.75, skew: 16 }));
      await undo(window);
      await eventually(async () => assert.equal(await turns.count(), 5));
    });
  });
}
