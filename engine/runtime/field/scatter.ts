/**
 * Scatters a field's clouds. Every draw is an integer hash, and the arithmetic is only what IEEE 754 rounds exactly:
 * no `pow`, `exp` or `sin`. So every machine gets the same clouds, bit for bit.
 */
import { clamp, ease, lerp } from '../../../schemas/math';
import type { CloudInstance, CloudType, ScatteredField } from '../../../schemas/scene/cloud-field';
import { draw, mixSeed } from '../random';

/** The greatest count × typical width² over the area. Past it the clouds shrink. */
const fullest = 0.4;
/** Tries at a place that the clustering favours. */
const mostTries = 12;

export function scatteredCloud(field: ScatteredField, index: number): CloudInstance {
  const { count, extent, center, clustering } = field;
  const spacing = extent / Math.sqrt(count);
  const typical = Math.min(field.size, spacing * Math.sqrt(fullest));
  const seed = mixSeed(mixSeed(field.seed, 0), index);
  let [east, north, lift] = [0, 0, 0];
  for (let attempt = 0; attempt < mostTries; attempt++) {
    east = (draw(seed, 8 + 3 * attempt) - 0.5) * extent;
    north = (draw(seed, 9 + 3 * attempt) - 0.5) * extent;
    lift = updraftAt(field.seed, east / typical, north / typical);
    if (draw(seed, 10 + 3 * attempt) < lerp(1, lift, clustering * (2 - clustering))) break;
  }
  // The share that is wider than w falls as 1 / w², much as in real fields. The largest stand in the strongest lift.
  const spread = 0.62 / Math.sqrt(1 - 0.975 * draw(seed, 0) * lerp(1, 0.7 + 0.3 * lift, clustering));
  const type = typeOf(spread, draw(seed, 1), field.towers);
  // Shreds lie about the base, and the heaps all stand on it.
  const unevenness = (draw(seed, 2) - 0.5) * typical * (type === 'fractus' ? 0.3 : 0.06);
  return {
    position: [center[0] + east, center[1] + north, Math.max(field.altitude + unevenness, 0)],
    size: Math.max(typical * spread, 1),
    type,
    seed: 1 + (seed % 999_999),
  };
}

function typeOf(spread: number, chance: number, towers: number): CloudType {
  if (spread > 1.6) return chance < towers ? 'congestus' : chance > 0.88 ? 'humilis' : 'cumulus';
  if (spread < 0.74 && chance < 0.55) return 'fractus';
  return chance < 1.35 - 0.8 * spread ? 'humilis' : 'cumulus';
}

/** How much the air favours cloud, 0–1, at a place given in typical widths: groups, within broad patches. */
function updraftAt(seed: number, x: number, y: number): number {
  const groups = valueNoise(mixSeed(seed, 1), (0.8 * x + 0.6 * y) / 9, (0.8 * y - 0.6 * x) / 5.5);
  const patches = valueNoise(mixSeed(seed, 2), (0.96 * x - 0.28 * y) / 37, (0.96 * y + 0.28 * x) / 29);
  const lift = clamp(2.6 * (0.62 * groups + 0.38 * patches) - 0.85, 0, 1);
  return lift * lift;
}

function valueNoise(seed: number, x: number, y: number): number {
  const [column, row] = [Math.floor(x), Math.floor(y)];
  const [below, above] = [mixSeed(seed, row), mixSeed(seed, row + 1)];
  const across = ease(x - column);
  return lerp(
    lerp(draw(below, column), draw(below, column + 1), across),
    lerp(draw(above, column), draw(above, column + 1), across),
    ease(y - row),
  );
}
