/** Where a sequence flashes and where its bolts land. `seed` is the sequence's own. */
import { evaluateCurve } from '../../schemas/curve';
import type { Vec2, Vec3 } from '../../schemas/field';
import type { Preset } from '../../schemas/preset';
import { draw, mixSeed } from './random';
import { worldFromStorm, type StormFrame } from './storm-space';
import type { Strike } from './storm-state';
import type { Terrain } from './terrain';

/** What each draw of a seed is for. Cue n of a sequence has a seed of its own, from `firstCue` + n. */
const draws = { radius: 0, bearing: 1, chance: 2, lean: 3, firstCue: 4 };

function offsetBy(length: number, turns: number): Vec2 {
  return [length * Math.sin(2 * Math.PI * turns), length * Math.cos(2 * Math.PI * turns)];
}

/** In storm space: a point of the strike ring, every part of whose area is equally likely. */
export function flashCenter({ flash, strikeRadius: [inner, outer] }: Preset['lightning'], seed: number): Vec3 {
  const radius = Math.sqrt(inner ** 2 + (outer ** 2 - inner ** 2) * draw(seed, draws.radius));
  const [east, north] = offsetBy(radius, draw(seed, draws.bearing));
  return [flash.center[0] + east, flash.center[1] + north, flash.center[2]];
}

/** Whether the cue at this index of `strikeTimes` makes a bolt. */
export function isStrike({ strikeProbability }: Preset['lightning'], seed: number, index: number): boolean {
  return draw(mixSeed(seed, draws.firstCue + index), draws.chance) < strikeProbability;
}

export function placeStrike(preset: Preset, frame: StormFrame, terrain: Terrain, seed: number, index: number): Strike {
  const [x, y, z] = flashCenter(preset.lightning, seed);
  const slab = (curve: 'layerBottom' | 'layerTop'): number => evaluateCurve(preset.curves[curve], Math.hypot(x, y));
  // Where the two curves cross, the column has collapsed onto its bottom.
  const root = worldFromStorm(frame, [x, y, Math.max(Math.min(z, slab('layerTop')), slab('layerBottom'))]);

  const ownSeed = mixSeed(seed, draws.firstCue + index);
  const below = terrain.heightAt(root[0], root[1]) ?? 0;
  const lean = offsetBy(preset.lightning.strikeTilt * Math.max(root[2] - below, 0), draw(ownSeed, draws.lean));
  const [east, north] = [root[0] + lean[0], root[1] + lean[1]];
  const height = terrain.heightAt(east, north);
  return { seed: ownSeed, root, ground: height === undefined ? [root[0], root[1], below] : [east, north, height] };
}
