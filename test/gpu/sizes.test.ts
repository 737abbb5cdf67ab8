import assert from 'node:assert/strict';
import { psnr } from '../../engine/bench/statistics';
import { readTexture } from '../../engine/renderer/gpu/readback';
import { qualityNames } from '../../schemas/preview-options';
import { plainScene } from './fixtures';
import { gpuTest, patched, watching } from './harness';
import { play } from './live';
import { aimed, fromAbove, opacity, requestFor } from './look';
import { assertAbove, assertNear, centroid } from './measure';

describe('picture sizes', () => {
  gpuTest(
    'a picture whose textures are larger than the largest buffer is drawn, and read in strips',
    async ({ renderer }) => {
      const shot = {
        width: 8192,
        height: 4200,
        view: 'opacity',
        camera: aimed([0, 0, 30_000], [0, 0, 6000], 200),
      } as const;
      const bytes = await play(renderer, [requestFor(await plainScene(), shot)]);
      assert.equal(bytes.length, 4 * 8192 * 4200);
      assert.ok(bytes.every((value) => value === 255));
    },
  );

  for (const quality of qualityNames) {
    gpuTest(`every pixel is drawn at 1×1 and at odd sizes, at ${quality}`, async ({ renderer }) => {
      const scene = await plainScene();
      for (const [width, height] of [
        [1, 1],
        [1, 9],
        [7, 1],
        [33, 17],
      ] as const) {
        // The storm fills the picture, so a pixel that is missed shows as black.
        const camera = aimed([0, 0, 30_000], [0, 0, 6000], 200);
        const bytes = await renderer.renderStill(
          requestFor(scene, { camera, width, height, quality, view: 'opacity' }),
        );
        assert.deepEqual(bytes, new Uint8Array(4 * width * height).fill(255), `${width}×${height}`);
      }
    });
  }

  gpuTest('the storm stays in place whatever the shape of the picture', async () => {
    const square = centroid(await opacity(plainScene(), fromAbove()));
    for (const [width, height] of [
      [101, 31],
      [35, 43],
    ]) {
      const { x, y } = centroid(await opacity(plainScene(), fromAbove(), { width, height }));
      assertNear(Math.hypot(x - square.x, y - square.y), 0, 80, `The shift at ${width}×${height}`);
    }
  });

  for (const quality of ['low', 'medium', 'reference'] as const) {
    gpuTest(`slabs give the same picture as one submit, at ${quality}`, async ({ device, renderer, qualities }) => {
      const request = requestFor(await plainScene(), { quality, width: 13, height: 75 });
      async function drawn(pixelsPerSubmit: number): Promise<{ bytes: Uint8Array; submits: number }> {
        let submits = 0;
        const bytes = await patched(qualities[quality], { pixelsPerSubmit }, () =>
          watching(
            device.queue,
            'submit',
            () => submits++,
            () => renderer.renderStill(request),
          ),
        );
        return { bytes, submits };
      }
      const [whole, sliced] = [await drawn(1e7), await drawn(1)];
      assertAbove(sliced.submits, 2 * whole.submits, 'The number of submits');
      assert.deepEqual(sliced.bytes, whole.bytes);
    });
  }

  gpuTest('present draws the same picture into a target', async ({ device, renderer }) => {
    const request = requestFor(await plainScene(), { width: 21, height: 13 });
    const other = { ...request, width: 8 };
    const picture = await play(renderer, [other, request]);
    const usage = GPUTextureUsage.STORAGE_BINDING | GPUTextureUsage.COPY_SRC;
    const target = device.createTexture({ size: [21, 13], format: 'rgba8unorm', usage });
    assert.ok(psnr(await readTexture(device, target, 4), picture) < 20);
    renderer.draw(other);
    renderer.present(request, target);
    assert.deepEqual(await readTexture(device, target, 4), picture);
    target.destroy();
  });
});
