// The room that a storm takes up. Its local space is in metres from the ground under its axis, x downwind and z up.
import type { Vec2, Vec3 } from '../../schemas/field';
import type { Preset } from '../../schemas/preset';
import type { Scene } from '../../schemas/scene';
import { anvilEllipse, anvilRadius, hasAnvil, plumeOutline } from './anvil';
import { radians } from './math';
import { stormParts, type Funnel, type Puff, type Rain, type StormParts } from './structure';

export interface Box {
  low: Vec3;
  high: Vec3;
}

/** `SURFACE_SUPPORT` in the puff shader matches it. */
export const surfaceSupport = 0.42;

/** The local x axis in the world. */
export function downwindOf({ shape }: Preset): Vec2 {
  return [Math.sin(radians(shape.windDegrees)), Math.cos(radians(shape.windDegrees))];
}

/** A direction or offset in the world, along the storm's local axes. */
export function localFromWorld(preset: Preset, [east, north, up]: Vec3): Vec3 {
  const [cos, sin] = downwindOf(preset);
  return [east * cos + north * sin, north * cos - east * sin, up];
}

/** What the shape maps cover: body, anvil and plume, with an empty margin. */
export function footprintBox(preset: Preset, layer: Scene['layer']): Box {
  const { radius } = preset.shape;
  const { length, widening } = plumeOutline(preset);
  const reach = hasAnvil(preset) ? anvilRadius(preset) : radius;
  const across = Math.max(reach, hasAnvil(preset) ? (anvilEllipse(preset).axes[1] + widening) * radius : 0);
  return {
    low: [-1.02 * reach, -1.02 * across, layer.bottom - 0.03 * layer.height],
    high: [1.02 * (reach + length * radius), 1.02 * across, layer.bottom + 1.03 * layer.height],
  };
}

/** A box in upright space with no cloud or rain outside it. */
export function uprightBox(preset: Preset, layer: Scene['layer'], { puffs, rain, funnel }: StormParts): Box {
  const boxes = [
    footprintBox(preset, layer),
    ...puffs.map(puffBox),
    rain && rainBox(rain),
    funnel && funnelBox(funnel),
  ];
  return boxAround(boxes.flatMap((box) => (box ? [box.low, box.high] : [])));
}

/** How far from its axis a storm has solid cloud: its anvil and its flanking towers. */
export function framedReach(preset: Preset, layer: Scene['layer']): number {
  const solid = stormParts(preset, layer).puffs.filter(({ ice }) => ice === 0);
  return Math.max(anvilRadius(preset), ...solid.map(({ center: [x, y], radii }) => Math.hypot(x, y) + radii[0]));
}

/** The upright box in local space. */
export function leaningBox({ low, high }: Box, { lean }: StormParts): Box {
  return { low, high: [high[0] + lean, high[1], high[2]] };
}

function puffBox({ center: [x, y, z], radii, ramp, end }: Puff): Box {
  const reach = 1 + surfaceSupport * ramp;
  return boxAround([
    [x - reach * radii[0], y - reach * radii[1], end],
    [x + reach * radii[0], y + reach * radii[1], z + reach * radii[2]],
  ]);
}

export function rainBox({ center: [x, y], radius, top }: Rain): Box {
  // The rain slants downwind by up to half its height, and its edge wanders by a fifth.
  return { low: [x - 1.2 * radius - 0.5 * top, y - 1.2 * radius, 0], high: [x + 1.2 * radius, y + 1.2 * radius, top] };
}

export function funnelBox({ center: [x, y], radius, top, trail }: Funnel): Box {
  const reach = 6 * radius + 1.2 * Math.abs(trail);
  return { low: [x - reach, y - reach, 0], high: [x + reach, y + reach, top] };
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
