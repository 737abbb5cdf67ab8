/** Where the weather's deck can have cloud: the twin of the outline in the built-in material, before its billows. */
import type { Vec2 } from '../../../schemas/field';
import { lerp, modulo } from '../../../schemas/math';
import { defaultPreset } from '../../../schemas/preset';
import type { Weather } from '../../../schemas/weather';
import { clearingAt, type Clearing } from '../clearing';
import { closedShare, deckThreshold } from '../deck-band';
import { levelling, patternOf } from '../noise-values';
import { regionOf, type Region } from './region';

/** As the constants of the same names in the material. */
const mapSize = 25_600;
const depthReach = 340;
const deckCycle = 9000;
const channelWeights: Vec2[] = [
  [2.6, 1.3],
  [1.9, 2.5],
  [1, 2.9],
  [3.9, 3],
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
let channels: ((texel: [number, number, number]) => number)[] | undefined;

export interface DeckState {
  clouds: Weather['clouds'];
  band: Vec2;
  isFlat: boolean;
  drift: Vec2;
  time: number;
  clearings: Clearing[];
}

export function bandRegion([bottom, top]: Vec2): Region {
  return regionOf({ kind: 'deck' }, (_x, _y, z, slack) => z + slack >= bottom && z - slack <= top);
}

export function deckRegion({ clouds, band, isFlat, drift, time, clearings }: DeckState): Region {
  const { altitude, thickness, type, coverage } = clouds;
  const weights = channelWeights.map(([stratus, cumulus]) => lerp(stratus, cumulus, type));
  const [threshold, dryness] = [deckThreshold(coverage), 3 * (1 - closedShare(coverage))];
  const [bottom, top] = isFlat ? [altitude - 1, altitude + 1] : band;
  const age = (time / deckCycle) % 1;
  return regionOf({ kind: 'deck' }, (x, y, z, slack) => {
    if (z + slack < bottom || z - slack > top) return false;
    const [u, v] = [(x - drift[0]) / mapSize, (y - drift[1]) / mapSize];
    const map = mapAt(u * side, v * side, (0.2 * u + 0.4 * v + age) * side, weights) - threshold;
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

/** The weighted channels, less their means, filtered as a GPU does at a place in texels. */
function mapAt(x: number, y: number, z: number, weights: number[]): number {
  const [column, row, layer] = [Math.floor(x - 0.5), Math.floor(y - 0.5), Math.floor(z - 0.5)];
  const [across, up, deep] = [x - 0.5 - column, y - 0.5 - row, z - 0.5 - layer];
  const [left, below, near] = [modulo(column, side), modulo(row, side), modulo(layer, side)];
  let sum = 0;
  for (let corner = 0; corner < 8; corner++) {
    const [i, j, k] = [
      (left + (corner & 1)) % side,
      (below + ((corner >> 1) & 1)) % side,
      (near + (corner >> 2)) % side,
    ];
    const slice = (slices[k] ??= new Float32Array(4 * side * side).fill(NaN));
    const at = 4 * (j * side + i);
    if (Number.isNaN(slice[at])) slice.set(texelAt(i, j, k), at);
    let value = 0;
    for (let channel = 0; channel < 4; channel++)
      value += (weights[channel] as number) * (slice[at + channel] as number);
    sum += value * (corner & 1 ? across : 1 - across) * (corner & 2 ? up : 1 - up) * (corner & 4 ? deep : 1 - deep);
  }
  return sum;
}

function texelAt(...texel: [number, number, number]): number[] {
  channels ??= noise.channels.map((channel, index) => {
    const [pattern, level] = [patternOf(noise, channel, index), levelling(channel)];
    return (at) => level(pattern(at)) - 0.5;
  });
  return channels.map((channel) => channel(texel));
}
