import assert from 'node:assert/strict';
import { encode } from 'fast-png';
import { parse } from 'jsonc-parser';
import type { Frame } from 'playwright-core';
import { eventually } from '../../launch/eventually';
import type { Spot, VisualWindow } from '../../launch/visual-window';
import { assertClose } from '../../unit/close-to';
import { difference } from '../picture';
import { addedLine, assertLabelled, becomesAbout, brightnessAt, surfaceOf, type, undoTo } from './painting';

const name = 'a.storm-flow.json';
const text = `{
  // Inflow
  "layerHeights": [0.15, 0.5, 0.85],
  "layers": {
    "lower": {
      "strokes": [
        { "opacity": 1, "points": [[0.1, 0.1], [0.9, 0.1]] }
      ]
    }
  }
}
`.replaceAll('\n', '\r\n');
const spot: Spot = [0.3, 0.3];
const eastward: Spot[] = [
  [0.1, 0.3],
  [0.9, 0.3],
];

export function describeFlowEditor(windowOf: () => VisualWindow): void {
  describe('the flow map editor', () => {
    let window: VisualWindow;
    let editor: Frame;
    let blank: number;
    const shows = (brightness: number) => becomesAbout(window, surfaceOf(editor), spot, brightness);
    const choose = (label: string) => editor.getByRole('radio', { name: label }).click();
    const says = (pattern: RegExp) =>
      eventually(async () => assert.match(await editor.getByRole('group', { name: 'Status' }).innerText(), pattern));
    const undo = () => undoTo(window, editor, name, text);

    before(async () => {
      window = windowOf();
      editor = await window.open(name, text);
      await choose('Colour');
      blank = await brightnessAt(window, surfaceOf(editor), spot);
    });

    it('paints the direction of a drag as one line, and undoes text and pixels in one step', async () => {
      await says(/^a\.storm-flow\.json\s+Saved\s+Lower layer\s+256 × 256/);
      await type(editor, 'Brush opacity', '1');
      await type(editor, 'Brush strength', '1');
      // East is (1, 0.5, 0.5), and west (0, 0.5, 0.5).
      await window.drag(surfaceOf(editor), eastward, () => shows(2 / 3));
      const { points, ...brush } = addedLine(text, await window.textBecomes(name, /strength/));
      assert.deepEqual(brush, { strength: 1, opacity: 1 });
      assertClose(points.flat(), [0.1, 0.7, 0.9, 0.7], 0.005);
      await says(/Unsaved[^]*speed 1.00 to 90°/);
      await window.drag(surfaceOf(editor), eastward.toReversed());
      await window.textBecomes(name, /strength[^]*strength/);
      await shows(1 / 3);
      await window.page.keyboard.press('Control+z');
      await shows(2 / 3);
      await undo();
      await shows(blank);
    });

    it('paints a fixed value with the pressure of a pen, and erases with Shift', async () => {
      await choose('Fixed');
      for (const channel of 'rgba') await type(editor, `Brush RGBA ${channel}`, '1');
      const { x, y, width, height } = (await surfaceOf(editor).boundingBox()) ?? assert.fail();
      const devTools = await window.page.context().newCDPSession(window.page);
      for (const [event, across, force] of [
        ['mousePressed', 0.1, 0.25],
        ['mouseMoved', 0.2, 1],
        ['mouseMoved', 0.6, 1],
        ['mouseReleased', 0.6, 0],
      ] as const) {
        const at = { x: x + across * width, y: y + 0.3 * height };
        await devTools.send('Input.dispatchMouseEvent', {
          type: event,
          ...at,
          force,
          pointerType: 'pen',
          button: 'left',
          buttons: force && 1,
          clickCount: 1,
        });
      }
      await devTools.detach();
      const painted = await window.textBecomes(name, /fixed/);
      const { rgba, points } = addedLine(text, painted);
      assertClose([...rgba, ...points.flat()], [1, 1, 1, 1, 0.1, 0.7, 0.25, 0.2, 0.7, 0.6, 0.7], 0.005);
      await shows(1);

      await window.page.keyboard.down('Shift');
      await window.drag(surfaceOf(editor), eastward);
      await window.page.keyboard.up('Shift');
      assert.equal(addedLine(painted, await window.textBecomes(name, /erase/)).mode, 'erase');
      await shows(blank);
      await window.page.keyboard.press('Control+z');
      await shows(1);
      await undo();
      await choose('Drag');
    });

    it('draws arrows that stand still, and streaks that move unless the tab is hidden', async () => {
      await choose('Arrows');
      const canvas = editor.getByRole('img', { name: 'Arrows along the wind' });
      const inkedRows = await canvas.evaluate((element: HTMLCanvasElement) => {
        const { data } = element.getContext('2d')?.getImageData(0, 0, element.width, element.height) ?? { data: [] };
        return [data.findIndex(Boolean) / data.length, data.findLastIndex(Boolean) / data.length];
      });
      assertClose(inkedRows, [0.86, 0.94], 0.04);
      await choose('Flow');
      await editor.getByRole('img', { name: /^Streaks/ }).waitFor();
      await eventually(async () => {
        assert.ok(difference(await window.picture(surfaceOf(editor)), await window.picture(surfaceOf(editor))) > 1e-4);
      });
      const isMoving = (expected: boolean) =>
        eventually(async () => {
          const hasMoved = await editor
            .locator('canvas[aria-label^="Streaks"]')
            .evaluate(async (element: HTMLCanvasElement) => {
              const before = element.toDataURL();
              await new Promise((resolve) => setTimeout(resolve, 200));
              return element.toDataURL() !== before;
            });
          assert.equal(hasMoved, expected);
        });
      await window.command('workbench.action.files.newUntitledFile');
      await isMoving(false);
      await window.command('workbench.action.closeActiveEditor');
      await isMoving(true);
      await choose('Colour');
    });

    it('drags a height on the ribbon, no further than its neighbour, and selects that layer', async () => {
      await window.drag(editor.getByRole('slider', { name: 'Middle layer height' }), [
        [0.5, 0.5],
        [0.5, -16],
      ]);
      await window.textBecomes(name, text.replace('0.5, 0.85', '0.85, 0.85'));
      await says(/Middle layer/);
      await undo();
      await window.page.keyboard.press('ArrowDown');
      await window.textBecomes(name, text.replace('0.5, 0.85', '0.49, 0.85'));
      await undo();
    });

    it('turns the anvil with the upper layer, and clears that layer alone', async () => {
      await editor.getByRole('tab', { name: 'Upper' }).click();
      await editor.getByText('Anvil to 80°').waitFor();
      await window.drag(
        surfaceOf(editor),
        [
          [0.5, 0.1],
          [0.5, 0.9],
        ],
        () => editor.getByText('Anvil steered to 180°').waitFor(),
      );
      await window.textBecomes(name, /upper/);
      await editor.getByRole('button', { name: 'Clear Layer' }).click();
      await window.textBecomes(name, text);
      await editor.getByText('Anvil to 80°').waitFor();
    });

    it('draws the footprint of a preset that uses it, once there is one', async () => {
      await editor.getByText('Default storm, 30 km across').waitFor();
      const preset = { flow: name, shape: { radius: 4000, windDegrees: 200 }, anvil: { coverage: 0.25 } };
      window.write('windy.storm.json', JSON.stringify(preset));
      await editor.getByText('windy.storm.json, 10 km across').waitFor();
      await editor.getByText('Anvil to 200°').waitFor();
      const [body, whole] = [
        await editor.locator('.footprint circle').boundingBox(),
        await surfaceOf(editor).boundingBox(),
      ];
      assertClose((body?.width ?? NaN) / (whole?.width ?? NaN), 0.8, 0.02);
    });

    it('shows a base image, and keeps the strokes through a change of resolution', async () => {
      window.write('white.png', encode({ width: 1, height: 1, channels: 1, data: new Uint8Array([255]) }));
      await editor.getByRole('tab', { name: 'Lower' }).click();
      const withImage = text.replace('"strokes"', '"image": "white.png", "strokes"');
      await window.setText(name, withImage);
      await shows(1);
      await editor.getByRole('combobox', { name: 'Resolution' }).click();
      await editor.getByRole('option', { name: '2048 × 2048' }).click();
      assert.deepEqual(parse(await window.textBecomes(name, /2048/)), { ...parse(withImage), resolution: 2048 });
      await says(/2048 × 2048/);
      await becomesAbout(window, surfaceOf(editor), [0.3, 0.9], 0.53);
    });

    it('names every control for a screen reader, and takes no paint while the text is broken', async () => {
      await assertLabelled(editor, 'application "Lower layer"');
      await window.setText(name, text.replace('{', '{{'));
      await editor.getByText(/^Locked/).waitFor();
      await window.drag(surfaceOf(editor), eastward);
      await shows(1);
      await window.setText(name, text);
      await shows(blank);
      assert.equal((await window.document(name)).text, text);
    });

    it('refuses a stroke that would take the file past its limit, and says why', async () => {
      const dots = Array(50_000).fill('{"radius":0.002,"mode":"erase","points":[[0,0]]}');
      await window.setText(name, `{"layers":{"middle":{"strokes":[${dots.join(',\n')}]}}}`);
      await says(/256 × 256/);
      const { version } = await window.document(name);
      await window.drag(surfaceOf(editor), eastward, () => shows(2 / 3));
      await editor.getByText(/50001 strokes. The limit is 50000/).waitFor();
      await shows(blank);
      assert.equal((await window.document(name)).version, version);
    });
  });
}
