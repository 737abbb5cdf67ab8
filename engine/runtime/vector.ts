// Double-precision tuples: a camera 1,000 km out must keep its millimetres.
import type { Vec3 } from '../../schemas/field';

export function add(a: Vec3, b: Vec3): Vec3 {
  return [a[0] + b[0], a[1] + b[1], a[2] + b[2]];
}

export function subtract(a: Vec3, b: Vec3): Vec3 {
  return [a[0] - b[0], a[1] - b[1], a[2] - b[2]];
}

export function scale(v: Vec3, factor: number): Vec3 {
  return [v[0] * factor, v[1] * factor, v[2] * factor];
}

export function multiply(a: Vec3, b: Vec3): Vec3 {
  return [a[0] * b[0], a[1] * b[1], a[2] * b[2]];
}

export function dot(a: Vec3, b: Vec3): number {
  return a[0] * b[0] + a[1] * b[1] + a[2] * b[2];
}

export function cross(a: Vec3, b: Vec3): Vec3 {
  return [a[1] * b[2] - a[2] * b[1], a[2] * b[0] - a[0] * b[2], a[0] * b[1] - a[1] * b[0]];
}

/** Radians, between unit vectors. It is exactly 0 for equal ones. */
export function angleBetween(a: Vec3, b: Vec3): number {
  return 2 * Math.asin(Math.min(Math.hypot(...subtract(a, b)) / 2, 1));
}

export const zenith: Vec3 = [0, 0, 1];

/** A unit vector with its right and up, where right is square to `upward`. Along that, right is nearest east. */
export function basisAlong(direction: Vec3, upward = zenith): { forward: Vec3; right: Vec3; up: Vec3 } {
  const length = Math.hypot(...direction);
  const forward: Vec3 = length > 0 ? scale(direction, 1 / length) : [0, 1, 0];
  const sides: Vec3[] = [cross(forward, upward), subtract([1, 0, 0], scale(forward, forward[0]))];
  const side = sides.find((each) => Math.hypot(...each) > 1e-9) ?? [0, 1, 0];
  const right = scale(side, 1 / Math.hypot(...side));
  return { forward, right, up: cross(right, forward) };
}
