/** Moves of the preview's camera, other than the engine's orbit. Each returns a new camera. */
import { altitudeRange, steepestPitch, type Camera } from '../../engine/runtime/camera';
import { clamp, radians } from '../../engine/runtime/math';
import { add, basisAlong, scale, subtract } from '../../engine/runtime/vector';
import type { Vec3 } from '../../schemas/field';

const distanceRange = [20, 1_000_000] as const;

function sightOf({ position, target }: Camera): ReturnType<typeof basisAlong> & { distance: number } {
  const sight = subtract(target, position);
  return { ...basisAlong(sight), distance: Math.hypot(...sight) };
}

/** Carries camera and target together. At the ground it slides along, still facing the same way. */
function carry(camera: Camera, [east, north, up]: Vec3): Camera {
  const altitude = camera.position[2];
  const step: Vec3 = [east, north, clamp(altitude + up, ...altitudeRange) - altitude];
  return { ...camera, position: add(camera.position, step), target: add(camera.target, step) };
}

/** Slides across the picture. `right` and `up` are in picture heights, as measured at the target. */
export function panCamera(camera: Camera, right: number, up: number): Camera {
  const sight = sightOf(camera);
  const metres = 2 * sight.distance * Math.tan(radians(camera.fovDegrees) / 2);
  return carry(camera, scale(add(scale(sight.right, right), scale(sight.up, up)), metres));
}

/** Multiplies the distance to the target, which stays where it is. */
export function zoomCamera(camera: Camera, factor: number): Camera {
  const { forward, distance } = sightOf(camera);
  const metres = distance - clamp(distance * factor, ...distanceRange);
  return { ...carry(camera, scale(forward, metres)), target: camera.target };
}

/** Turns on the spot. */
export function turnCamera(camera: Camera, rightDegrees: number, upDegrees: number): Camera {
  const { forward, distance } = sightOf(camera);
  const bearing = Math.atan2(forward[0], forward[1]) + radians(rightDegrees);
  const pitch = clamp(Math.asin(clamp(forward[2], -1, 1)) + radians(upDegrees), -steepestPitch, steepestPitch);
  const turned: Vec3 = [Math.sin(bearing) * Math.cos(pitch), Math.cos(bearing) * Math.cos(pitch), Math.sin(pitch)];
  return { ...camera, target: add(camera.position, scale(turned, distance)) };
}

/** Flies by shares of the distance to the target, so that zooming in also slows the flight. `up` is the world's. */
export function flyCamera(camera: Camera, right: number, forward: number, up: number): Camera {
  const sight = sightOf(camera);
  const step = add(add(scale(sight.right, right), scale(sight.forward, forward)), [0, 0, up]);
  return carry(camera, scale(step, sight.distance));
}
