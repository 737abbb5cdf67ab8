import assert from 'node:assert/strict';
import type { EditorWindow } from './editor-window';
import { large, presetWith, small } from './fixtures';
import { difference, meanBrightness } from './picture';

export function describeEditing(current: () => EditorWindow): void {
  describe('editing', () => {
    let window: EditorWindow;
    before(() => (window = current()));

    it('shows a saved edit, from the same camera, at the same time and still paused', async () => {
      const look = async () => [(await window.details()).Position, await window.slider('Time').inputValue()];
      const [before, lookBefore] = [await window.converged(), await look()];
      const after = await window.redrawn(() => window.save(presetWith(small)));
      assert.ok(meanBrightness(before) > 0.05);
      assert.ok(meanBrightness(after) < meanBrightness(before) * 0.8);
      assert.deepEqual(await look(), lookBefore);
      assert.ok(await window.button('Play').isVisible());
    });

    it('bakes the shape once for a change of shape, not at all for motion or light, and never compiles', async () => {
      const work = async (): Promise<number[]> => {
        const rows = await window.details();
        const counters = ['Shape bakes', 'Noise bakes', 'Shader compiles'].map((name) => Number(rows[name]));
        return [...counters, (await window.gpuUse()).compiles];
      };
      await window.compiledAhead();
      assert.ok((await work()).every((count) => count > 0));
      const costOf = async (preset: object): Promise<number[]> => {
        const before = await work();
        await window.redrawn(() => window.save(preset));
        return (await work()).map((count, index) => count - (before[index] ?? NaN));
      };
      const uniformsOnly = { motion: { transition: 'speedBlend', shearGain: 1 }, lighting: { brimIntensity: 0.01 } };
      assert.deepEqual(await costOf(presetWith(small, uniformsOnly)), [0, 0, 0, 0]);
      assert.deepEqual(await costOf(presetWith(large, { curves: { bodyCoverage: 0.9 } })), [1, 0, 0, 0]);
    });

    it('keeps the last good picture of a broken file, and links to the line', async () => {
      const good = await window.picture(0.5);
      assert.ok(meanBrightness(good) > 0.01);
      await window.save('{\n"shape": { "radius": 100 },\n"<img src=x>": 1\n}');
      const banner = window.preview.getByRole('alert');
      assert.match(await banner.innerText(), /main\.storm\.json:3.*<img src=x>[^]*last good picture/);
      assert.equal(difference(good, await window.picture(0.5)), 0);

      await window.page.getByRole('tab', { name: /^main\.storm\.json/ }).click({ button: 'middle' });
      await banner.getByRole('button').click();
      await window.page.locator('.statusbar-item', { hasText: /^Ln 3,/ }).waitFor();
      assert.ok(await window.canvas.isVisible());

      await window.redrawn(() => window.write('main.storm.json', presetWith(large)));
      assert.equal(await banner.count(), 0);
    });
  });
}
