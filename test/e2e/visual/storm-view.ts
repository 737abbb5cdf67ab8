/** The 3D side of the visual editors: handles on the storm, and gestures in previews. These need a GPU. */
import assert from 'node:assert/strict';
import { parse } from 'jsonc-parser';
import type { Frame, Locator } from 'playwright-core';
import { eventually } from '../../launch/eventually';
import type { Spot, VisualWindow } from '../../launch/visual-window';
import { difference, meanBrightness, type Picture } from '../picture';
import { surfaceOf, type } from './painting';

async function choose(frame: Frame, list: string, option: string): Promise<void> {
  const dropdown = frame.getByRole('combobox', { name: list, exact: true });
  await dropdown.click();
  await dropdown.getByRole('option', { name: option, exact: true }).click();
}

async function pauseOn(frame: Frame, view: string): Promise<void> {
  await frame.locator('.preview').getByRole('button', { name: 'Pause', exact: true }).click();
  await choose(frame, 'Quality', 'Low');
  await choose(frame, 'View', view);
}

/** Waits until the converged picture, without the handles that are drawn over it, passes a check. */
function pictureWhere(window: VisualWindow, frame: Frame, holds: (picture: Picture) => boolean): Promise<Picture> {
  const showHandles = (opacity: string) =>
    frame.evaluate(
      (value) => document.querySelector<SVGElement>('.preview .handles')?.style.setProperty('opacity', value),
      opacity,
    );
  async function converged(): Promise<Picture> {
    await frame.getByText('converged').waitFor({ state: 'attached' });
    return window.picture(frame.locator('.preview canvas'));
  }
  return eventually(async () => {
    await showHandles('0');
    // While a change waits for a compile the old picture still counts as converged, and the new may start at any time.
    const [picture, again] = [await converged(), await converged()];
    await showHandles('1');
    assert.equal(difference(picture, again), 0);
    assert.ok(holds(picture), `The picture, of brightness ${meanBrightness(picture)}, is not as expected.`);
    return picture;
  });
}

export function describeHandles(windowOf: () => VisualWindow): void {
  describe('handles on the storm', () => {
    const name = 'handles.storm.json';
    const text = '{\n  // Bright\n  "lighting": { "glow": { "intensity": 1 } }\n}\n';
    let window: VisualWindow;
    let editor: Frame;
    let start: Picture;
    const handles = () => editor.getByRole('group', { name: 'Handles' });
    const knob = (label: string): Locator => handles().getByRole('slider', { name: label }).locator('.knob');
    const changes = () => pictureWhere(window, editor, (picture) => difference(picture, start) > 5e-4);
    const undo = async (): Promise<void> => {
      await window.page.keyboard.press('Control+z');
      await window.textBecomes(name, text);
    };
    const returns = () => pictureWhere(window, editor, (picture) => difference(picture, start) < 2e-4);

    before(async () => {
      window = windowOf();
      editor = await window.open(name, text);
      await pauseOn(editor, 'Final');
      await editor.getByText('converged').waitFor({ state: 'attached' });
    });

    it('has ring circles only in the rings view, where a drag changes picture and text, as one undo step', async () => {
      assert.equal(await handles().count(), 0);
      const final = await pictureWhere(window, editor, () => true);
      await choose(editor, 'View', 'Rings');
      await eventually(async () => assert.equal(await handles().getByRole('slider').count(), 6));
      start = await pictureWhere(window, editor, (picture) => difference(picture, final) > 5e-4);
      await window.drag(
        knob('End of ring 3'),
        [
          [0.5, 0.5],
          [-20, 0.5],
        ],
        async () => {
          await changes();
          assert.equal((await window.document(name)).text, text);
        },
      );
      const { rings } = parse(await window.textBecomes(name, /Bright[^]*rings/)).motion;
      assert.deepEqual(
        rings.map(({ end }: { end?: number }) => end),
        [0.1, 0.22, 0.23, 0.54, 0.74, undefined],
      );
      await changes();
      await undo();
      await returns();
    });

    it('moves the glow with the pointer, and leaves nothing of a drag that Escape cancels', async () => {
      await choose(editor, 'Handles', 'Glow');
      const up: Spot[] = [
        [0.5, 0.5],
        [0.5, -3],
      ];
      await window.drag(knob('Glow centre'), up, async () => {
        await changes();
        await window.page.keyboard.press('Escape');
      });
      await returns();
      assert.equal((await window.document(name)).text, text);

      const before = (await knob('Glow centre').boundingBox()) ?? assert.fail();
      await window.drag(knob('Glow centre'), up);
      const [east, , height] = parse(await window.textBecomes(name, /center/)).lighting.glow.center;
      const after = (await knob('Glow centre').boundingBox()) ?? assert.fail();
      assert.ok(Math.abs(east) < 0.02 && height > 0.3 && Math.abs(before.y - after.y - 3.5 * before.height) < 1.5);
      await undo();
    });

    it('resizes the flash from the keyboard, with one undo step for a held key', async () => {
      await choose(editor, 'Handles', 'Flash');
      const handle = handles().getByRole('slider', { name: 'Flash extent, up' });
      const before = Number(await handle.getAttribute('aria-valuenow'));
      await handle.focus();
      for (let repeat = 0; repeat < 3; repeat++) await window.page.keyboard.down('ArrowUp');
      await window.page.keyboard.up('ArrowUp');
      const { extent } = parse(await window.textBecomes(name, /extent/)).lightning.flash;
      assert.equal(Math.round(100 * (extent[2] - before)), 3);
      await undo();
    });
  });
}

export function describeGesturesInPreview(windowOf: () => VisualWindow): void {
  describe('the preview, while a profile is edited', () => {
    const name = 'deep.storm-profile.json';
    const faint = Array.from({ length: 2000 }, (_, index) => ({
      radius: 1,
      strength: 0.01,
      points: [[index / 2000, 0.5]],
    }));
    const text = JSON.stringify({
      keys: [
        { anvilCurve: 0, strokes: faint },
        { time: 20, topCurve: 0.2, anvilCurve: 0 },
      ],
    });
    const across: Spot[] = [
      [0.05, 0.2],
      [0.95, 0.2],
    ];
    let window: VisualWindow;
    let editor: Frame;
    let preview: Frame;
    let full = NaN;
    const covers = (holds: (share: number) => boolean) =>
      pictureWhere(window, preview, (picture) => holds(meanBrightness(picture) / full));
    const isWhole = () => covers((share) => Math.abs(share - 1) < 0.02);
    const isCut = () => covers((share) => share < 0.9);

    before(async () => {
      window = windowOf();
      window.write(
        'deep.storm.json',
        JSON.stringify({ profile: name, anvil: { strength: 0 }, lightning: { enabled: false } }),
      );
      editor = await window.open(name, text);
      await window.command('stormwright.openPreviewToSide');
      preview = await window.preview();
      await preview.getByText('Shown on deep.storm.json').waitFor();
      await pauseOn(preview, 'Opacity');
      full = meanBrightness(await pictureWhere(window, preview, (picture) => meanBrightness(picture) > 0.02));
      await editor.getByRole('radio', { name: 'Overwrite' }).click();
      await type(editor, 'Brush value', '0');
      await type(editor, 'Brush radius', '40');
    });

    it('shows a stroke as it is drawn and after release, follows Escape and undo, and is sent that stroke alone', async () => {
      const sizes = await preview.evaluateHandle(() => {
        const lengths: number[] = [];
        addEventListener('message', ({ data }) => lengths.push(JSON.stringify(data).length));
        return lengths;
      });
      await window.drag(surfaceOf(editor), across, async () => {
        await isCut();
        await window.page.keyboard.press('Escape');
      });
      await isWhole();
      await window.drag(surfaceOf(editor), across);
      await window.textBecomes(name, /overwrite/);
      await isCut();
      assert.equal(window.onDisk(name), text);
      await window.page.keyboard.press('Control+z');
      await isWhole();
      const largest = Math.max(...(await sizes.jsonValue()));
      assert.ok(largest > 500 && largest < 4000, `${largest} characters`);
    });

    it('follows the selected key and the playhead', async () => {
      await editor.getByRole('slider', { name: 'Key 2' }).click();
      const last = meanBrightness(await isCut()) / full;
      // The ruler runs to 24 s.
      await window.drag(editor.getByRole('slider', { name: 'Playhead' }), [
        [0.3, 0.5],
        [0.1, 0.5],
      ]);
      await covers((share) => share > last + 0.05);
      await preview.getByRole('button', { name: 'More runtime commands' }).click();
      await preview.getByText('Follows its editor', { exact: true }).waitFor();
    });
  });
}
