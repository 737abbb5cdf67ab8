import assert from 'node:assert/strict';
import { parse } from 'jsonc-parser';
import type { Frame } from 'playwright-core';
import { eventually } from '../../launch/eventually';
import type { Spot, VisualWindow } from '../../launch/visual-window';
import { assertClose } from '../../unit/close-to';
import { addedLine, assertLabelled, becomesAbout, brightnessAt, surfaceOf, type, undoTo } from './painting';

const name = 'a.storm-profile.json';
const text = `{
  "keys": [
    {
      "time": 0,
      "topCurve": 0.9, // tall
      "strokes": [
        { "mode": "erase", "points": [[0.9, 0.1]] }
      ]
    },
    { "time": 20, "topCurve": 0.3 }
  ]
}
`;
/** In the dark theme. */
const [cloud, sky] = [0.8, 0.15];
const inCloud: Spot = [0.4, 0.4];
const across: Spot[] = [
  [0.1, 0.4],
  [0.9, 0.4],
];

export function describeProfileEditor(windowOf: () => VisualWindow): void {
  describe('the profile editor', () => {
    let window: VisualWindow;
    let editor: Frame;
    const button = (label: string) => editor.getByRole('button', { name: label, exact: true });
    const shows = (spot: Spot, brightness: number) => becomesAbout(window, surfaceOf(editor), spot, brightness);
    const undo = () => undoTo(window, editor, name, text);

    before(async () => {
      window = windowOf();
      editor = await window.open(name, text);
    });

    it('paints as the pointer moves, writes one line on release, and undoes both in one step', async () => {
      await editor.getByRole('radio', { name: 'Overwrite' }).click();
      await type(editor, 'Brush value', '0');
      await shows(inCloud, cloud);
      await window.drag(surfaceOf(editor), across, async () => {
        await shows(inCloud, sky);
        assert.deepEqual(await window.document(name).then(({ text, isDirty }) => [text, isDirty]), [text, false]);
      });
      const { points, ...brush } = addedLine(text, await window.textBecomes(name, /overwrite/));
      assert.deepEqual(brush, { mode: 'overwrite', value: 0 });
      assertClose(points.flat(), [0.1, 0.6, 0.9, 0.6], 0.005);
      await shows(inCloud, sky);
      await undo();
      await shows(inCloud, cloud);
    });

    it('leaves nothing of a stroke that Escape cancels', async () => {
      const { version } = await window.document(name);
      await window.drag(surfaceOf(editor), across, async () => {
        await shows(inCloud, sky);
        await window.page.keyboard.press('Escape');
      });
      await shows(inCloud, cloud);
      assert.equal((await window.document(name)).version, version);
    });

    it('paints the anvil from the keyboard, with depth running down', async () => {
      await editor.getByRole('tab', { name: 'Anvil' }).click();
      await surfaceOf(editor).focus();
      for (const key of ['1', ']', 'Shift+ArrowDown', 'Enter', 'Shift+ArrowRight', 'Shift+ArrowRight', 'Enter']) {
        await window.page.keyboard.press(key);
      }
      const points = [
        [0.5, 0.6],
        [0.7, 0.6],
      ];
      assert.deepEqual(addedLine(text, await window.textBecomes(name, /anvil/)), {
        surface: 'anvil',
        radius: 9.6,
        value: 0,
        points,
      });
      await undo();
    });

    it('takes no paint on the bottom surface, which follows its fade', async () => {
      await editor.getByRole('tab', { name: 'Bottom' }).click();
      await window.drag(surfaceOf(editor), across);
      await shows([0.9, 0.85], cloud);
      await type(editor, 'Bottom fade', '1');
      assert.deepEqual(addedLine(text, await window.textBecomes(name, /bottomFade/)), 'bottomFade');
      await shows([0.9, 0.85], sky + 0.05);
      await surfaceOf(editor).click();
      await undo();
      await editor.getByRole('tab', { name: 'Top' }).click();
    });

    it('moves the top with its curve, in the canvas and the composite, and keeps the comment', async () => {
      const composite = editor.getByRole('img', { name: /^A cut through/ });
      await becomesAbout(window, composite, [0.5, 0.4], cloud);
      await window.drag(editor.getByRole('option', { name: /^Key 1/ }), [
        [0.5, 0.5],
        [0.5, 7],
      ]);
      await window.textBecomes(name, /"topCurve": 0\.[1-4]\d*, \/\/ tall\n {6}"strokes"/);
      await shows(inCloud, sky);
      assert.ok((await brightnessAt(window, composite, [0.5, 0.4])) < 0.3);
      await undo();
    });

    it('drags a key of the curve on the canvas, without painting', async () => {
      await window.drag(
        surfaceOf(editor),
        [
          [0, 0.1],
          [0, 0.7],
        ],
        () => shows(inCloud, sky),
      );
      await window.textBecomes(name, /"topCurve": 0\.(29|3)\d*, \/\/ tall\n.*\n.*erase.*\n {6}]/);
      await undo();
    });

    it('blends keys under the playhead, plays, and stops back on the selected key', async () => {
      // The ruler runs to 24 s.
      await window.drag(editor.getByRole('slider', { name: 'Playhead' }), [
        [0.1, 0.5],
        [10 / 24, 0.5],
      ]);
      await editor.getByText('10.0 / 20.0 s').waitFor();
      await shows(inCloud, (cloud + sky) / 2);
      await button('Play in reverse').click();
      await editor.getByText(/^[0-9]\.\d \/ 20/).waitFor();
      await button('Stop').click();
      await shows(inCloud, cloud);
      assert.equal((await window.document(name)).text, text);
    });

    it('adds a whole copy of a key, moves it and deletes it, and says when it cannot play', async () => {
      await button('Add a copy of the selected key').click();
      const copied = await window.textBecomes(name, /tall[^]*tall/);
      const [first, copy] = parse(copied).keys;
      assert.deepEqual(copy, { ...first, time: 10 });
      await editor.getByText('3/16').waitFor();

      const key = editor.getByRole('slider', { name: 'Key 2' });
      await window.drag(key, [
        [0.5, 0.5],
        [3, 0.5],
      ]);
      const moved = await window.textBecomes(name, /"time": 1[1-5]/);
      assert.equal(moved.replace(/"time": 1[\d.]+/, '"time": 10'), copied);
      await window.page.keyboard.press('Delete');
      await window.textBecomes(name, text);

      await window.page.keyboard.press('PageDown');
      await button('Delete the selected key').click();
      await editor.getByText('Cannot play, because it has only one key.').waitFor();
      await eventually(async () => assert.equal(parse((await window.document(name)).text).keys.length, 1));
    });

    it('names every control for a screen reader', () => assertLabelled(editor, 'slider "Playhead"'));

    it('repaints in a new theme', async () => {
      await window.setting('workbench.colorTheme', 'Default Light Modern');
      await shows(inCloud, 0.23);
      await window.setting('workbench.colorTheme', 'Default Dark Modern');
      await shows(inCloud, cloud);
    });
  });
}
