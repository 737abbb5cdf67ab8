/** Between the world and the picture, as the renderer's rays have it: over a curved Earth. */
import { earthRadius, type Camera } from '../../../engine/runtime/camera';
import { radians } from '../../../engine/runtime/math';
import { basisAlong, dot, subtract } from '../../../engine/runtime/vector';
import type { Vec2, Vec3 } from '../../../schemas/field';
import type { Size } from '../picture-size';

/** Pixels from the top left. Undefined for a point behind the camera. */
export type Project = (point: Vec3) => Vec2 | undefined;

/** Metres. */
const nearest = 1;

export function projectionOf({ position, target, fovDegrees }: Camera, { width, height }: Size): Project {
  const { forward, right, up } = basisAlong(subtract(target, position));
  const focal = height / 2 / Math.tan(radians(fovDegrees) / 2);
  return (point) => {
    const [east, north, above] = subtract(point, position);
    const sight: Vec3 = [east, north, above - (east ** 2 + north ** 2) / (2 * earthRadius)];
    const depth = dot(sight, forward);
    if (depth < nearest) return undefined;
    return [width / 2 + (focal * dot(sight, right)) / depth, height / 2 - (focal * dot(sight, up)) / depth];
  };
}

/**
 * The amounts of one or two freedoms that bring a point as near as it can come to a pixel, by Gauss-Newton steps.
 * The damping stills a freedom that points at the camera, where a pixel would be a great distance.
 */
export function amountsToReach(pixel: Vec2, pixelAt: (amounts: Vec2) => Vec2 | undefined): Vec2 {
  const nudge = 1e-4;
  const damping = 10;
  let amounts: Vec2 = [0, 0];
  for (let step = 0; step < 8; step++) {
    const [first, second] = amounts;
    const [here, one, other] = [pixelAt(amounts), pixelAt([first + nudge, second]), pixelAt([first, second + nudge])];
    if (!here || !one || !other) break;
    const from = (to: Vec2, per = 1): Vec3 => [(to[0] - here[0]) / per, (to[1] - here[1]) / per, 0];
    const [u, v, miss] = [from(one, nudge), from(other, nudge), from(pixel)];
    const [uu, uv, vv] = [dot(u, u) + damping, dot(u, v), dot(v, v) + damping];
    const determinant = uu * vv - uv * uv;
    const next: Vec2 = [
      first + (vv * dot(u, miss) - uv * dot(v, miss)) / determinant,
      second + (uu * dot(v, miss) - uv * dot(u, miss)) / determinant,
    ];
    if (!pixelAt(next)) break;
    amounts = next;
  }
  return amounts;
}
