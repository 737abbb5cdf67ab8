// The shape of a bolt and how it flickers, both drawn from its seed. The proportions are set by eye.
import type { Vec3 } from '../../schemas/field';
import { ease } from '../../schemas/math';
import { draw, mixSeed } from './random';
import { add, basisAlong, scale, subtract } from './vector';

/** A crooked line, in metres from the bolt's foot. Its points number a power of two, and one more. */
export interface Channel {
  points: Vec3[];
  /** Its share of the bolt's light at its start and at its end. Both are 1 only in the main channel. */
  light: [start: number, end: number];
}

export const segmentsPerBolt = 1024;
/** Seconds after which nothing is left of a bolt. */
export const boltSeconds = 0.7;

/** How many of each kind of channel there are, and the segments of each. They add up to `segmentsPerBolt`. */
const main = { segments: 256 };
const crawlers = { count: 3, segments: 64 };
const branches = { count: 10, segments: 32 };
const twigs = { count: 32, segments: 8 };

type Random = () => number;

/** The channels from `root` down to the foot, at the origin. Most branches start below `base`, where they show. */
export function boltChannels(seed: number, root: Vec3, base: number): Channel[] {
  let draws = 0;
  const random: Random = () => draw(seed, draws++);
  const trunk = crookedLine(root, [0, 0, 0], main.segments, random);
  const drop = Math.min(root[2], base);
  const trunkAt = (height: number): Vec3 => trunk.find(([, , z]) => z <= height) ?? root;
  const branch = (from: Vec3, heading: Vec3, length: number, segments: number, light: number): Channel => {
    const to = add(from, scale(basisAlong(heading).forward, length));
    // Only the main channel reaches the ground.
    to[2] = Math.max(to[2], 0.3 * from[2]);
    return { points: crookedLine(from, to, segments, random), light: [light, 0.12 * light] };
  };
  const outward = (slope: number): Vec3 => {
    const bearing = 2 * Math.PI * random();
    return [Math.cos(bearing), Math.sin(bearing), slope];
  };

  const limbs = [
    ...Array.from({ length: crawlers.count }, () => {
      const from = trunkAt(drop * (0.85 + 0.4 * random()));
      return branch(from, outward(-0.1 - 0.3 * random()), drop * (1.2 + 1.6 * random()), crawlers.segments, 0.1);
    }),
    ...Array.from({ length: branches.count }, () => {
      const from = trunkAt(drop * (0.25 + 0.8 * random()));
      const size = random();
      return branch(
        from,
        outward(-0.5 - random()),
        from[2] * (0.25 + 0.6 * size),
        branches.segments,
        0.03 + 0.15 * size * size,
      );
    }),
  ];
  const tips = Array.from({ length: twigs.count }, (_, index) => {
    const { points, light } = limbs[index % limbs.length] ?? { points: trunk, light: [1, 1] };
    const along = 0.15 + 0.7 * random();
    const from = points[Math.floor(along * points.length)] ?? root;
    const span = subtract(points.at(-1) ?? root, points[0] ?? root);
    const heading = add(basisAlong(span).forward, scale(outward(-0.6), 0.8));
    const length = Math.min(Math.hypot(...span), drop) * (0.12 + 0.22 * random());
    return branch(from, heading, length, twigs.segments, 0.6 * light[0] * (1 - 0.8 * along));
  });
  return [{ points: trunk, light: [1, 1] }, ...limbs, ...tips];
}

/** By midpoint displacement, so that it is equally crooked at every scale. */
function crookedLine(from: Vec3, to: Vec3, segments: number, random: Random): Vec3[] {
  let points = [from, to];
  for (let count = 1; count < segments; count *= 2) {
    // The first few bends are gentle, or the line would stray far from where it was put.
    const roughness = Math.min(0.09 + 0.035 * Math.log2(count), 0.2);
    points = points.flatMap((point, index): Vec3[] => {
      const next = points[index + 1];
      if (!next) return [point];
      const span = subtract(next, point);
      const { right, up } = basisAlong(span);
      const stray = (): number => roughness * Math.hypot(...span) * (2 * random() - 1);
      const middle = add(add(point, scale(span, 0.4 + 0.2 * random())), add(scale(right, stray()), scale(up, stray())));
      return [point, [middle[0], middle[1], Math.abs(middle[2])]];
    });
  }
  return points;
}

/**
 * Brightness `age` seconds after the strike, at most about 1. A few return strokes follow the first down the main
 * channel, over a dying current. The branches carry only the first.
 */
export function boltBrightness(seed: number, age: number): { main: number; branches: number } {
  if (age < 0 || age >= boltSeconds) return { main: 0, branches: 0 };
  const strokeSeed = mixSeed(seed, 1);
  let main = 0.45 * Math.exp(-age / 0.25) + 0.55 * Math.exp(-age / 0.06);
  for (let stroke = 1; stroke <= 3; stroke++) {
    const since = age - 0.11 * (stroke + draw(strokeSeed, stroke) - 0.3);
    if (since >= 0) main += (0.15 + 0.4 * draw(strokeSeed, -stroke)) * Math.exp(-since / 0.04);
  }
  const fade = ease((boltSeconds - age) / 0.3);
  return { main: main * fade, branches: Math.exp(-age / 0.13) * fade };
}
