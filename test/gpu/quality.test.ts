import assert from 'node:assert/strict';
import { psnr } from '../../engine/bench/statistics';
import { defaultCamera, type Camera } from '../../engine/runtime/camera';
import { qualityNames, viewNames } from '../../schemas/preview-options';
import { plainScene, shippedPreset, stormsScene } from './fixtures';
import { gpuTest, inTurn } from './harness';
import { aimed, fromAbove, fromSouth, look, opacity, requestFor } from './look';
import { annulus, assertAbove, assertBelow, assertNear, assertRising, difference } from './measure';
import { isFinitePicture, mean, solidIn } from './measure';

describe('views', () => {
  for (const quality of qualityNames) {
    gpuTest(`each is finite, shows the storm and differs from the others, at ${quality}`, async () => {
      const shot = { quality, width: 24, height: 16 };
      const [stormy, empty] = await inTurn([plainScene(), stormsScene([])], (scene) =>
        inTurn(viewNames, (view) => look(scene, { ...shot, view })),
      );
      stormy.forEach((picture, index) => {
        assert.ok(isFinitePicture(picture), viewNames[index]);
        const others = [empty[index] ?? [], ...stormy.slice(index + 1)];
        for (const other of others) assertAbove(difference(picture, other), 0.002, viewNames[index]);
      });
    });
  }

  gpuTest('opacity is white on black, in bytes too', async ({ renderer }) => {
    const bytes = await renderer.renderStill(requestFor(await plainScene(), { camera: fromAbove(), view: 'opacity' }));
    const middle = 4 * (24 * 48 + 24);
    assert.deepEqual([...bytes.subarray(middle, middle + 4)], [255, 255, 255, 255]);
    assert.deepEqual([...bytes.subarray(0, 4)], [0, 0, 0, 255]);
  });

  gpuTest('light is bright where the sun reaches the cloud, and dark where it does not', async () => {
    const scene = plainScene({}, { clock: { hour: 7 } });
    const [west, east] = await inTurn([-1, 1], async (side) => {
      const camera = aimed([side * 15_000, 0, 6000], [0, 0, 6000], 2000);
      return mean(await look(scene, { camera, view: 'light', width: 16, height: 16 }));
    });
    assertRising([west, east], 4);
  });

  gpuTest('steps is dark where a ray meets no storm', async () => {
    const steps = await look(plainScene(), { camera: fromAbove(40_000), view: 'steps' });
    assertBelow(mean(steps, annulus(30_000, Infinity)), 0.2 * mean(steps, annulus(0, 5000)));
  });
});

describe('qualities', () => {
  gpuTest('all draw the same storm, as bright', async () => {
    const shot = { camera: fromSouth(), width: 32, height: 32 };
    const cloud = await opacity(plainScene(), shot.camera, { ...shot, quality: 'reference' });
    const lit = await look(plainScene(), { ...shot, quality: 'reference' });
    for (const quality of ['low', 'medium', 'high'] as const) {
      assertBelow(difference(await opacity(plainScene(), shot.camera, { ...shot, quality }), cloud), 0.02, quality);
      const brightness = mean(await look(plainScene(), { ...shot, quality }), solidIn(cloud));
      assertNear(brightness / mean(lit, solidIn(cloud)), 1, 0.2, quality);
    }
  });

  const cameras: Record<string, Camera | undefined> = {
    'the ground': undefined,
    'under the base': { position: [0, -3000, 20], target: [0, 2000, 1000], fovDegrees: 70 },
    inside: { position: [0, -1000, 5000], target: [0, 5000, 5000], fovDegrees: 70 },
    above: { position: [-12_000, -22_000, 24_000], target: [0, 0, 8000], fovDegrees: 50 },
  };
  for (const [place, camera] of Object.entries(cameras)) {
    gpuTest(`converged high is within 35 dB of reference from ${place}`, async ({ renderer }) => {
      const scene = await plainScene(shippedPreset, { layer: {}, clock: {} });
      const request = requestFor(scene, { camera: camera ?? defaultCamera(scene, 0, 16 / 9), width: 80, height: 45 });
      const [high, reference] = await inTurn(['high', 'reference'], (quality) =>
        renderer.renderStill({ ...request, quality }),
      );
      assertAbove(psnr(high, reference), 35, 'PSNR');
    });
  }
});
