import assert from 'node:assert/strict';
import type { Camera } from '../../engine/runtime/camera';
import { basisAlong, subtract } from '../../engine/runtime/vector';
import type { Vec2 } from '../../schemas/field';
import { sanitised } from '../../schemas/sanitise';
import { ellipsoidGizmos, ringGizmos, type Handle, type Viewing } from '../../webview/preview/handles/gizmos';
import { grab, nudged } from '../../webview/preview/handles/handle-moves';
import { projectionOf } from '../../webview/preview/handles/projection';
import { assertClose } from './close-to';

const level: Camera = { position: [0, -20_000, 3000], target: [0, 0, 3000], fovDegrees: 90 };
const above: Camera = { position: [9000, -20_000, 25_000], target: [0, 0, 3000], fovDegrees: 50 };
const size = { width: 800, height: 400 };

/** The anvil radius is 10 km, and the layer runs from 1,000 m to 11,000 m. */
function viewingOf(camera: Camera, keys: object = {}): Viewing {
  const preset = sanitised({
    shape: { radius: 5000, windDegrees: 0 },
    anvil: { coverage: 1 },
    structure: { tilt: { strength: 0 } },
    ...keys,
  });
  const frame = { position: [0, 0] as Vec2, radius: 5000, layer: { bottom: 1000, height: 10_000 } };
  return { preset, frame, ...basisAlong(subtract(camera.target, camera.position)) };
}

const ringOf = (viewing: Viewing, index: number): Handle => ringGizmos(viewing).handles.at(-1 - index) ?? assert.fail();
const glowOf = (viewing: Viewing, index: number): Handle =>
  ellipsoidGizmos(viewing, 'glow').handles[index] ?? assert.fail();

/** Drags from where the handle is to where it would be with another value. */
function dragged(handle: Handle, camera: Camera, to: number[], turns?: number): number[] {
  const project = projectionOf(camera, size);
  const pixelOf = (value: number[]): Vec2 => project(handle.placeOf(value, turns)) ?? assert.fail();
  return grab(handle, project, pixelOf(handle.value), turns !== undefined)(pixelOf(to));
}

describe('handles in the storm view', () => {
  it('projects as the renderer does, with far things sinking over the curve of the Earth', () => {
    const project = projectionOf(level, size);
    // 200 pixels to 45°, and a drop of d² / 2R.
    assertClose(project([10_000, 0, 3000]) ?? [], [500, 200 + (0.01 * 5e8) / 12_720_000]);
    assert.equal(project([0, -30_000, 0]), undefined);
  });

  it('puts a ring at its share of the anvil radius, at the middle of the band in local height, leaning with the tower', () => {
    const motion = { heightMin: 0.2, heightMax: 0.6 };
    const ring = ringOf(viewingOf(level, { motion, curves: { layerBottom: 0.5 } }), 3);
    assertClose(ring.placeOf(ring.value), [5400, 0, 8000]);
    const structure = { tilt: { strength: 1, degrees: 30 } };
    const leaning = ringOf(viewingOf(level, { motion: { heightMin: 0, heightMax: 1 }, structure }), 5);
    assertClose(leaning.placeOf(leaning.value), [10_000, 5000 / Math.sqrt(3), 6000]);
    assert.deepEqual(
      [ring.path, leaning.path],
      [
        ['motion', 'rings', 3, 'end'],
        ['motion', 'radiusScale'],
      ],
    );
  });

  it('follows the pointer from anywhere on a ring, and stops short of its neighbours', () => {
    const ring = ringOf(viewingOf(above), 3);
    for (const turns of [undefined, 0.25, 0.6]) assertClose(dragged(ring, above, [0.65], turns), [0.65], 0.002);
    assert.deepEqual([dragged(ring, above, [0.9]), dragged(ring, above, [0.1])], [[0.73], [0.37]]);
  });

  it('moves a centre across the view and resizes one axis, within their ranges', () => {
    const viewing = viewingOf(level);
    assertClose(dragged(glowOf(viewing, 3), level, [0.5, 0, 0.6]), [0.5, 0, 0.6], 0.002);
    assert.equal(dragged(glowOf(viewing, 3), level, [0, 0, -0.5])[2], 0);
    assertClose(dragged(glowOf(viewing, 2), level, [0.15, 0.15, 0.4]), [0.15, 0.15, 0.4], 0.002);
    assert.deepEqual(dragged(glowOf(viewing, 0), level, [-1, 0.15, 0.14]), [0.001, 0.15, 0.14]);
  });

  it('moves by the keys: a centre along three axes, anything else along its own, and never out of range', () => {
    const viewing = viewingOf(level);
    const center = glowOf(viewing, 3);
    assert.deepEqual(
      [nudged(center, 'PageUp', true), nudged(center, 'ArrowDown', false), nudged(center, 'Tab', false)],
      [[0, 0.1, 0.2], [0, 0, 0.19], undefined],
    );
    assert.deepEqual(nudged(glowOf(viewing, 1), 'ArrowRight', false), [0.15, 0.16, 0.14]);
    assert.deepEqual(nudged(ringOf(viewing, 0), 'ArrowLeft', true), [0.01]);
  });
});
