// The room that a storm takes up, in its local space: metres from the ground under its axis, x downwind and z up.
import type { Vec2, Vec3 } from '../../schemas/field';
import type { Preset } from '../../schemas/preset';
import type { Scene } from '../../schemas/scene';
import { radians } from './math';

export interface Box {
  low: Vec3;
  high: Vec3;
}

/** The local x axis in the world. */
export function downwindOf({ shape }: Preset): Vec2 {
  return [Math.sin(radians(shape.windDegrees)), Math.cos(radians(shape.windDegrees))];
}

export function anvilRadius({ shape, anvil }: Preset): number {
  return shape.radius * (1 + anvil.coverage);
}

/** The anvil's footprint in body radii. It reaches the anvil radius downwind and overhangs less elsewhere. */
export function anvilEllipse({ anvil }: Preset): { center: number; axes: Vec2 } {
  const upwind = 1 + 0.55 * anvil.coverage;
  const downwind = 1 + anvil.coverage;
  return { center: (downwind - upwind) / 2, axes: [(downwind + upwind) / 2, 1 + 0.7 * anvil.coverage] };
}

export function hasAnvil({ anvil }: Preset): boolean {
  return anvil.strength > 0 && anvil.depth > 0;
}

/** A box with no cloud outside it. */
export function stormBox(preset: Preset, layer: Scene['layer']): Box {
  const reach = 1.02 * (hasAnvil(preset) ? anvilRadius(preset) : preset.shape.radius);
  return {
    low: [-reach, -reach, layer.bottom - 0.03 * layer.height],
    high: [reach, reach, layer.bottom + 1.03 * layer.height],
  };
}

export function cornersOf({ low, high }: Box): Vec3[] {
  const sides = [low, high];
  return sides.flatMap(([x]) => sides.flatMap(([, y]) => sides.map(([, , z]): Vec3 => [x, y, z])));
}

export function boxAround(points: Vec3[]): Box {
  const pick = (choose: (...values: number[]) => number): Vec3 =>
    ([0, 1, 2] as const).map((axis) => choose(...points.map((point) => point[axis]))) as Vec3;
  return { low: pick(Math.min), high: pick(Math.max) };
}
