import assert from 'node:assert/strict';
import { psnr } from '../../engine/bench/statistics';
import type { FrameRequest } from '../../engine/renderer/renderer';
import { qualityNames } from '../../schemas/preview-options';
import { plainScene, withAnvil } from './fixtures';
import { gpuTest } from './harness';
import { converge, play } from './live';
import { fromGround, requestFor } from './look';
import { assertAbove } from './measure';

describe('convergence', () => {
  for (const quality of qualityNames) {
    gpuTest(`a still view at ${quality} improves until it says it has converged`, async ({ renderer }) => {
      const request = requestFor(await plainScene(withAnvil), { quality, width: 32, height: 24 });
      const still = await renderer.renderStill(request);
      const first = await play(renderer, [{ ...request, view: 'opacity' }, request]);
      assertAbove(converge(renderer, request), 1, 'The number of frames');
      // A still takes the same number of samples, with other noise.
      assertAbove(psnr(await renderer.readPixels(), still), Math.max(37, psnr(first, still) + 5));
    });
  }

  gpuTest('after motion stops, the picture settles on the still one', async ({ renderer }) => {
    const request = requestFor(await plainScene(withAnvil), { quality: 'medium', time: 20 });
    const still = await renderer.renderStill(request);
    const moving = await play(
      renderer,
      Array.from({ length: 21 }, (_, time) => ({ ...request, time })),
    );
    converge(renderer, request);
    assertAbove(psnr(await renderer.readPixels(), still), Math.max(38, psnr(moving, still) + 3));
  });

  gpuTest('any change ends it, but time does not when nothing moves', async ({ renderer }) => {
    const request = requestFor(await plainScene());
    converge(renderer, request);
    assert.ok(renderer.isConverged({ ...request, scene: await plainScene() }), 'An equal scene');
    const changes: Partial<FrameRequest>[] = [
      { time: 0.01 },
      { camera: { ...fromGround, fovDegrees: 44 } },
      { width: 49 },
      { quality: 'medium' },
      { view: 'light' },
      { scene: await plainScene({ seed: 2 }) },
    ];
    for (const change of changes) assert.ok(!renderer.isConverged({ ...request, ...change }), Object.keys(change)[0]);

    const motionless = requestFor(await plainScene({ motion: { enabled: false } }));
    converge(renderer, motionless);
    assert.ok(renderer.isConverged({ ...motionless, time: 500 }));
  });
});
