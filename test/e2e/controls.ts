import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import path from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { eventually } from '../launch/eventually';
import { choose } from '../launch/workbench.mjs';
import type { EditorWindow } from './editor-window';
import { difference, meanBrightness, pictureOf } from './picture';

type Point = [number, number, number];

/** Leaves the preview paused, at low quality, on the opacity view. */
export function describeControls(current: () => EditorWindow): void {
  describe('controls', () => {
    let window: EditorWindow;
    before(() => (window = current()));

    async function camera(): Promise<{ position: Point; target: Point; distance: number }> {
      const { Position = '', Target = '' } = await window.details();
      const [position, target] = [JSON.parse(Position) as Point, JSON.parse(Target) as Point];
      return {
        position,
        target,
        distance: Math.hypot(...position.map((metres, axis) => metres - (target[axis] ?? 0))),
      };
    }

    async function dragRight(button: 'left' | 'middle' | 'right'): Promise<void> {
      await window.canvas.hover({ position: { x: 100, y: 100 } });
      await window.page.mouse.down({ button });
      await window.canvas.hover({ position: { x: 160, y: 100 } });
      await window.page.mouse.up({ button });
    }

    it('pauses, converges, and then submits nothing', async () => {
      await window.button('Pause').click();
      await choose(window.page, 'Quality', 'Low');
      await window.preview.getByText(/\d+ × \d+ low/).waitFor({ state: 'attached' });
      await window.converged();
      const { submits } = await window.gpuUse();
      assert.ok(submits > 0);
      await sleep(1500);
      assert.equal((await window.gpuUse()).submits, submits);
      assert.ok(Math.abs((await window.renderScale()) - 1) < 0.01);
    });

    it('sets the time of day, and goes back to that of the file', async () => {
      const day = await window.converged();
      const night = await window.redrawn(() => window.slider('Time of day').fill('0'));
      assert.ok(difference(day, night) > 0.05);
      const again = await window.redrawn(() => window.button("Use the file's time of day").click());
      assert.ok(difference(day, again) < 0.01);
    });

    it('saves the picture as a PNG file', async () => {
      const shown = await window.converged();
      await window.button('Save a screenshot').click();
      const box = window.page.locator('.quick-input-box input');
      await eventually(async () => assert.match(await box.inputValue(), /main\.png$/));
      await window.page.locator('.quick-input-widget').getByRole('button', { name: 'OK' }).click();
      const saved = await eventually(() => pictureOf(readFileSync(path.join(window.workspace, 'main.png'))));
      assert.equal(String(saved.width), await window.canvas.getAttribute('width'));
      assert.ok(Math.abs(meanBrightness(saved) - meanBrightness(shown)) < 0.02);
      await window.page.locator('.notification-toast', { hasText: 'Saved main.png' }).hover();
      await window.page.getByRole('button', { name: /^Clear Notification/ }).click();
    });

    it('switches the view, and scrubs time', async () => {
      const final = await window.converged();
      const start = await window.redrawn(async () => {
        await window.slider('Time').fill('0');
        await choose(window.page, 'View', 'Opacity');
      });
      assert.ok(difference(final, start) > 0.1);
      const later = await window.redrawn(() => window.slider('Time').fill('40'));
      assert.equal(await window.slider('Time').getAttribute('aria-valuetext'), '0:40.0');
      const back = await window.redrawn(() => window.button('Back to the start').click());
      assert.ok(difference(start, later) > 4 * difference(start, back));
    });

    it('orbits, pans, looks around and zooms with the mouse, and frames the storm again', async () => {
      const framed = await window.converged();
      const start = await camera();
      await dragRight('left');
      const orbited = await camera();
      assert.deepEqual(orbited.target, start.target);
      assert.notDeepEqual(orbited.position, start.position);
      await dragRight('middle');
      const panned = await camera();
      assert.notDeepEqual(panned.target, orbited.target);
      assert.ok(Math.abs(panned.distance - orbited.distance) < 3);
      await dragRight('right');
      const turned = await camera();
      assert.deepEqual(turned.position, panned.position);
      assert.notDeepEqual(turned.target, panned.target);
      await window.canvas.hover();
      await window.page.mouse.wheel(0, 1000);
      await eventually(async () => assert.ok((await camera()).distance > 1.5 * start.distance));
      const far = await window.converged();
      assert.ok(meanBrightness(far) < meanBrightness(framed) * 0.7);
      const again = await window.redrawn(() => window.button('Frame the storm').click());
      assert.ok(difference(framed, again) < 0.01);
    });

    it('can be worked from the keyboard, and labels every control', async () => {
      const start = await camera();
      await window.canvas.press('w', { delay: 300 });
      const flown = await camera();
      assert.ok(Math.hypot(flown.position[0], flown.position[1]) < Math.hypot(start.position[0], start.position[1]));
      await window.canvas.press('ArrowLeft');
      await window.canvas.press('+');
      assert.ok((await camera()).distance < flown.distance * 0.95);
      await window.canvas.press('f');
      assert.deepEqual(await camera(), start);
      await window.canvas.press('Space');
      await window.button('Pause').press('Enter');
      await window.button('Play').waitFor();

      const labels = [];
      await window.preview.getByRole('combobox', { name: 'View' }).focus();
      for (let stop = 0; stop < 19; stop++) {
        labels.push(
          await window.canvas.evaluate(
            () => (document.activeElement?.ariaLabel ?? document.activeElement?.textContent)?.split(/[ .]/)[0],
          ),
        );
        if (stop < 18) await window.page.keyboard.press('Tab');
      }
      assert.equal(
        labels.join(' '),
        'View Quality Frame Keep Save Export… Pin Storm Time Play Back Create Dissolve Flash Hear More Time Show Show',
      );
    });

    it("follows to a scene and offers its cameras, with their names as text, but not while it's pinned", async () => {
      await window.button('Pin to this file').click();
      await window.page.getByRole('tab', { name: '[Preview] main.storm.json' }).waitFor();
      await window.open('cameras.storm-scene.json');
      await sleep(1000);
      assert.equal(await window.preview.getByRole('combobox', { name: 'Camera' }).count(), 0);
      const toward = await window.redrawn(() => window.button('Unpin, and follow the active file').click());
      assert.ok(meanBrightness(toward) > 0.05);
      const away = await window.redrawn(() => choose(window.page, 'Camera', '<b>away</b>'));
      assert.ok(meanBrightness(away) < 0.01);
      await window.redrawn(() => window.open('main.storm.json'));
    });
  });
}
