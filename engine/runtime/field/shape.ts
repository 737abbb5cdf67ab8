/** The shape of one cloud before any noise: turrets of stacked lobes on a flat base. Proportions are by eye. */
import type { Vec2 } from '../../../schemas/field';
import { clamp, lerp } from '../../../schemas/math';
import type { CloudInstance, CloudType } from '../../../schemas/scene/cloud-field';
import { draw, mixSeed } from '../random';

/** Lengths are shares of the cloud's size. */
interface Habit {
  heights: Vec2;
  /** Of the first turret's lobes. */
  radius: number;
  /** Each turret is about this much as tall as the one before. */
  decline: number;
  /** How many times wider a lobe is than it is tall. */
  squash: number;
  /** 0 for crisp and 1 for torn. */
  ragged: number;
  /** Per metre. */
  extinction: number;
}

const habits: Record<CloudType, Habit> = {
  cumulus: { heights: [0.38, 0.66], radius: 0.27, decline: 0.79, squash: 1.1, ragged: 0.1, extinction: 0.06 },
  humilis: { heights: [0.2, 0.34], radius: 0.26, decline: 0.86, squash: 1.35, ragged: 0.3, extinction: 0.045 },
  congestus: { heights: [0.72, 1.08], radius: 0.3, decline: 0.68, squash: 1, ragged: 0, extinction: 0.075 },
  stratocumulus: { heights: [0.14, 0.2], radius: 0.21, decline: 0.97, squash: 1.9, ragged: 0.3, extinction: 0.035 },
  fractus: { heights: [0.16, 0.28], radius: 0.25, decline: 0.9, squash: 1.6, ragged: 1, extinction: 0.02 },
};

export const lobeCount = 12;

/** Where in a record a lobe's east lies. Its north, up and radius follow, four words apart. */
export function lobeAddress(lobe: number): number {
  return record.lobes + 16 * (lobe >> 2) + (lobe & 3);
}
/** No lobe reaches further than this from the axis. */
const lobeReach = 0.56;
/** The most that noise moves the surface out from the lobes, and down from the base. The shader holds it to these. */
const swell = 0.085;
const sag = 0.04;

/** Where each number lies in a cloud's record. `load_cumulus` in the shaders reads them in this order. */
export const record = {
  /** Whole metres, as integers. */
  east: 0,
  north: 1,
  base: 2,
  size: 3,
  noiseOffset: 4,
  squash: 7,
  height: 8,
  ragged: 9,
  extinction: 10,
  /** The clearing that leaves nothing of it is 1 / this. */
  frailty: 11,
  swell: 12,
  sag: 13,
  /** Its place among the scene's clouds, as an integer. */
  index: 14,
  /** Three sets of four lobes, each as four x, four y, four z × squash and four radii, from the middle of the base. */
  lobes: 16,
  length: 64,
} as const;

/** How far a cloud can reach from the middle of its base, whatever its seed. */
export const reachOf = (size: number): number => (lobeReach + swell) * size + 1;
export const sagOf = (size: number): number => sag * size;
export const riseOf = (size: number, type: CloudType): number => (habits[type].heights[1] + swell) * size;

/** Writes a record at `at`, through two views of one buffer. Returns how far the cloud reaches sideways and up. */
export function writeRecord(
  floats: Float32Array,
  integers: Int32Array,
  at: number,
  { position, size, type, seed: chosen }: CloudInstance,
  index: number,
  isScattered: boolean,
): Vec2 {
  const habit = habits[type];
  const seed = chosen === 0 ? mixSeed(1, index) : mixSeed(2, chosen);
  let draws = 0;
  const between = (low: number, high: number): number => lerp(low, high, draw(seed, draws++));
  const height = between(...habit.heights);
  integers[at + record.east] = Math.round(position[0]);
  integers[at + record.north] = Math.round(position[1]);
  integers[at + record.index] = index;
  floats[at + record.base] = position[2];
  floats[at + record.size] = size;
  for (let axis = 0; axis < 3; axis++) floats[at + record.noiseOffset + axis] = between(0, 1);
  floats[at + record.squash] = habit.squash;
  floats[at + record.height] = height * size;
  // Small clouds are all edge, and dry air is always tearing at them.
  const worn = between(0, 0.5) ** 2 + 0.55 * clamp(1.25 - size / 1000, 0, 1);
  floats[at + record.ragged] = lerp(habit.ragged, 1, worn);
  floats[at + record.extinction] = habit.extinction;
  floats[at + record.frailty] = between(1, 2.2) * Number(isScattered);
  floats[at + record.swell] = swell * size;
  floats[at + record.sag] = sagOf(size);

  const heading = between(0, 2 * Math.PI);
  const [cos, sin] = [Math.cos(heading), Math.sin(heading)];
  const [breadth, core] = [between(0.55, 0.95), between(-0.14, 0.14)];
  const [lean, taper] = [between(-0.18, 0.18), between(0.1, 0.4)];
  let [lobe, top, bearing, reach] = [0, height * habit.squash, between(0, 2 * Math.PI), 0];
  for (let turret = 0; lobe < lobeCount; turret++) {
    const out = Math.min(0.185 * Math.sqrt(turret), 0.4) * between(0.8, 1.2);
    bearing += between(1.9, 2.9);
    const along = core * (1 - 2 * out) + out * Math.cos(bearing);
    const across = breadth * out * Math.sin(bearing);
    const girth = habit.radius * between(0.9, 1.1) * (1 - 0.95 * out);
    const lobes = Math.min(Math.max(Math.ceil(top / girth - 0.6), 1), lobeCount - lobe);
    for (let level = 0; level < lobes; level++, lobe++) {
      const up = level / Math.max(lobes - 1, 1);
      const radius = girth * between(0.9, 1.1) * (1 - taper * up * up);
      // The lowest lobe is cut through its widest part, which makes the base broad.
      const z = Math.min(lerp(radius * between(-0.05, 0.3), top - radius, up), top - radius);
      const x = along + lean * z + girth * between(-0.3, 0.3) * Math.sign(up);
      const y = across + girth * between(-0.3, 0.3) * Math.sign(up);
      const fromAxis = Math.min(Math.sqrt(x * x + y * y), lobeReach - radius);
      const held = (size * fromAxis) / Math.max(Math.sqrt(x * x + y * y), 1e-9);
      const place = at + lobeAddress(lobe);
      floats[place] = held * (x * cos - y * sin);
      floats[place + 4] = held * (x * sin + y * cos);
      floats[place + 8] = size * z;
      floats[place + 12] = size * radius;
      reach = Math.max(reach, size * (fromAxis + radius));
    }
    top = Math.max(top * Math.min(habit.decline * between(0.85, 1.15), 1), 0.17);
  }
  return [reach + swell * size, (height + swell) * size];
}
