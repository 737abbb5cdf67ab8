import assert from 'node:assert/strict';
import * as fc from 'fast-check';
import type { Camera } from '../../engine/runtime/camera';
import { flyCamera, panCamera, turnCamera, zoomCamera } from '../../webview/preview/camera-moves';

/** Looks north, level, at a target 1 km away. The picture is 2 km high there. */
const level: Camera = { position: [0, 0, 500], target: [0, 1000, 500], fovDegrees: 90 };

function assertCamera({ position, target }: Camera, expected: number[][]): void {
  assert.deepEqual(
    [position, target].map((point) => point.map((metres) => Math.round(metres) + 0)),
    expected,
  );
}

describe('camera moves', () => {
  it('pans by the picture as measured at the target', () => {
    assertCamera(panCamera(level, 0.5, 0.1), [
      [1000, 0, 700],
      [1000, 1000, 700],
    ]);
  });

  it('zooms toward the target, and stops short of it', () => {
    assertCamera(zoomCamera(level, 0.25), [[0, 750, 500], level.target]);
    assertCamera(zoomCamera(level, 0), [[0, 980, 500], level.target]);
  });

  it('backs away along the ground when it looks up', () => {
    const upward: Camera = { ...level, position: [0, 0, 1] };
    assertCamera(zoomCamera(upward, 2), [[0, -1000, 1], level.target]);
  });

  it('turns on the spot, and never quite to the zenith', () => {
    assertCamera(turnCamera(level, 90, 0), [level.position, [1000, 0, 500]]);
    assertCamera(turnCamera(level, 0, 120), [level.position, [0, 17, 1500]]);
  });

  it('flies with its target, and not into the ground', () => {
    assertCamera(flyCamera(level, 0.1, 0.2, -3), [
      [100, 200, 1],
      [100, 1200, 1],
    ]);
  });

  it('stays finite, in the air and apart from its target after any moves', async () => {
    const amount = fc.double({ min: -3, max: 3, noNaN: true });
    const moves = [
      (camera: Camera, a: number, b: number) => panCamera(camera, a, b),
      (camera: Camera, a: number) => zoomCamera(camera, 10 ** a),
      (camera: Camera, a: number, b: number) => turnCamera(camera, a * 60, b * 60),
      (camera: Camera, a: number, b: number) => flyCamera(camera, 0, a, b),
    ];
    await fc.assert(
      fc.property(fc.array(fc.tuple(fc.constantFrom(...moves), amount, amount), { size: 'medium' }), (steps) => {
        const { position, target } = steps.reduce((camera, [move, a, b]) => move(camera, a, b), level);
        assert.ok([...position, ...target].every(Number.isFinite));
        assert.ok(position[2] > 0.999 && position[2] < 200_000.001);
        assert.notDeepEqual(position, target);
      }),
      { seed: 1 },
    );
  });
});
