/** Where the weather's deck can have cloud: the twin of the outline in the built-in material, before its billows. */
import type { Vec2, Vec3 } from '../../../schemas/field';
import { lerp } from '../../../schemas/math';
import { defaultPreset } from '../../../schemas/preset';
import type { Weather } from '../../../schemas/weather';
import { clearingAt, type Clearing } from '../clearing';
import { closedShare, deckThreshold } from '../deck-band';
import { levelling, patternOf } from '../noise-values';
import type { Front } from '../weather';
import { regionOf, type Region } from './region';

/** As the constants of the same names in the material. */
const mapSize = 25_600;
const depthReach = 340;
const deckCycle = 9000;
const channelWeights = [
  [2.6, 1.9, 1, 3.9],
  [1.3, 2.5, 2.9, 3],
];
/** Metres: the most that bumps add to the surface. */
const mostBumps = 131;
/** The map changes by less than this in a metre, and the GPU filters it to within the other. */
const steepestMap = 0.012;
const mapRounding = 0.03;

const noise = defaultPreset.noise.shape;
const side = noise.resolution;
/** The texels of the map's noise that have been needed, a slice at a time. NaN until one is known. */
const slices: Float32Array[] = [];
let channels: ((texel: Vec3) => number)[] | undefined;

export interface DeckState {
  clouds: Weather['clouds'];
  band: Vec2;
  /** The altitude at which it is drawn, if it is flat. */
  sheet?: number;
  drift: Vec2;
  time: number;
  clearings: Clearing[];
}

export function bandRegion([bottom, top]: Vec2): Region {
  return regionOf({ kind: 'deck' }, (_x, _y, z, slack) => z + slack >= bottom && z - slack <= top);
}

/** `within` serves where the two sides may be mixed. */
export function acrossFront({ normal, offset, width }: Front, ahead: Region, within: Region, behind: Region): Region {
  return {
    touches(x, y, z, slack, hits) {
      const past = offset - x * normal[0] - y * normal[1];
      const region = Math.abs(past) < width / 2 + slack + 1 ? within : past < 0 ? ahead : behind;
      return region.touches(x, y, z, slack, hits);
    },
  };
}

export function deckRegion({ clouds, band, sheet, drift, time, clearings }: DeckState): Region {
  const { altitude, thickness, type, coverage } = clouds;
  const [threshold, dryness] = [deckThreshold(coverage), 3 * (1 - closedShare(coverage))];
  const isFlat = sheet !== undefined;
  const [bottom, top] = isFlat ? [sheet - 1, sheet + 1] : band;
  const age = (time / deckCycle) % 1;
  return regionOf({ kind: 'deck' }, (x, y, z, slack) => {
    if (z + slack < bottom || z - slack > top) return false;
    const u = (x - drift[0]) / mapSize;
    const v = (y - drift[1]) / mapSize;
    const map = mapAt(u * side, v * side, (0.2 * u + 0.4 * v + age) * side, type) - threshold;
    const doubt = mapRounding + steepestMap * slack;
    const column = map + doubt - dryness * clearingAt(clearings, x, y, slack);
    const rise = isFlat ? 0 : Math.max(z - slack - altitude, 0) / thickness;
    const clearance = (column / (Math.max(column, 0) + 1.3) - rise) * thickness;
    // Where the top is steep, a height above it is a shorter way to it.
    const slope = (thickness * 1.3) / depthReach / (Math.max(column - 2 * doubt, 0) + 1.3) ** 2;
    const swell = Math.min(40 + 130 * Math.max(column, 0), 400) + mostBumps * lerp(0.4, 1, type);
    return clearance / Math.sqrt(1 + slope * slope) + swell > 0;
  });
}

/** The map at a place in texels, filtered as a GPU does. */
function mapAt(x: number, y: number, z: number, type: number): number {
  const layer = Math.floor(z - 0.5);
  return lerp(
    inSlice(x - 0.5, y - 0.5, wrap(layer), type),
    inSlice(x - 0.5, y - 0.5, wrap(layer + 1), type),
    z - 0.5 - layer,
  );
}

function wrap(texel: number): number {
  return (texel - side * Math.floor(texel / side)) | 0;
}

function inSlice(x: number, y: number, layer: number, type: number): number {
  const column = Math.floor(x);
  const row = Math.floor(y);
  const left = wrap(column);
  const below = wrap(row);
  const right = left + 1 === side ? 0 : left + 1;
  const above = below + 1 === side ? 0 : below + 1;
  return lerp(
    lerp(texelAt(left, below, layer, type), texelAt(right, below, layer, type), x - column),
    lerp(texelAt(left, above, layer, type), texelAt(right, above, layer, type), x - column),
    y - row,
  );
}

function texelAt(column: number, row: number, layer: number, type: number): number {
  const slice = (slices[layer] ??= new Float32Array(2 * side * side).fill(NaN));
  const at = 2 * (row * side + column);
  if (Number.isNaN(slice[at])) slice.set(weighted([column, row, layer]), at);
  return lerp(slice[at] as number, slice[at + 1] as number, type);
}

/** For stratus and for cumulus. */
function weighted(texel: Vec3): number[] {
  channels ??= noise.channels.map((channel, index) => {
    const [pattern, level] = [patternOf(noise, channel, index), levelling(channel)];
    return (at) => level(pattern(at)) - 0.5;
  });
  const values = channels.map((channel) => channel(texel));
  return channelWeights.map((weights) => weights.reduce((sum, weight, at) => sum + weight * (values[at] ?? 0), 0));
}
