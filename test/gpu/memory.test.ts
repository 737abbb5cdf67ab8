import assert from 'node:assert/strict';
import { linkedShaders } from '../../shaders/linked';
import { plainScene, shippedPreset, stormsScene } from './fixtures';
import { gpuTest, watching } from './harness';
import { play } from './live';
import { aimed, requestFor } from './look';
import { assertAbove, assertBetween } from './measure';
import { withRenderer } from './shader-edits';

const mebibyte = 2 ** 20;

/** The textures that `work` makes, and how many it leaves undestroyed. */
async function textureCounts(device: GPUDevice, work: () => Promise<unknown>): Promise<{ made: number; left: number }> {
  const sample = device.createTexture({ size: [1, 1], format: 'r8unorm', usage: GPUTextureUsage.COPY_DST });
  sample.destroy();
  let [made, destroyed] = [0, 0];
  await watching(
    device,
    'createTexture',
    () => made++,
    () => watching(sample, 'destroy', () => destroyed++, work),
  );
  return { made, left: made - destroyed };
}

describe('GPU memory', () => {
  gpuTest('stays flat over many edits and resizes', async ({ device, renderer }) => {
    const home = requestFor(await plainScene());
    async function tour(lap: number): Promise<number> {
      let most = 0;
      for (let step = 0; step < 12; step++) {
        const changes = [{ seed: 100 * lap + step, shape: { resolution: step === 5 ? 640 : 512 } }];
        const scene = await stormsScene(Array.from({ length: step % 3 }, () => ({ changes })));
        const quality = step % 4 === 0 ? 'medium' : 'low';
        await play(renderer, [requestFor(scene, { width: 16 + step + lap, height: 40 - step, quality })]);
        most = Math.max(most, renderer.gpuBytes);
      }
      await play(renderer, [home]);
      return most;
    }
    await tour(0);
    const bytes = renderer.gpuBytes;
    for (const lap of [1, 2]) {
      const { made, left } = await textureCounts(device, async () => assertAbove(await tour(lap), bytes, 'The peak'));
      assertAbove(made, 12, 'The number of textures made');
      assert.equal(left, 0);
      assert.equal(renderer.gpuBytes, bytes);
    }
  });

  gpuTest('is at most 256 MiB at 1080p high, and all freed at the end', async ({ device }) => {
    // Looking at the sky needs the same memory as looking at the storm, and far less time.
    const camera = aimed([0, -200_000, 2], [0, -300_000, 100_000], 10_000);
    const request = requestFor(await plainScene(shippedPreset), { camera, width: 1920, height: 1080, quality: 'high' });
    const { made, left } = await textureCounts(device, () =>
      withRenderer(device, linkedShaders, async (renderer) => {
        await play(renderer, [request]);
        // The picture and one cloud layer alone take 24 MiB.
        assertBetween(renderer.gpuBytes / mebibyte, 24, 256, 'The MiB held');
      }),
    );
    assertAbove(made, 0);
    assert.equal(left, 0);
  });
});
