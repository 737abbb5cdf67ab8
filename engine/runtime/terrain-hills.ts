/**
 * Rolling country. Noise says where the uplands are, rivers are traced down them to the plains, and each river cuts a
 * valley as deep as its catchment is large. That is done at half size, and a smooth enlargement rounds it off.
 */
import { mixSeed } from './random';
import { catchments, slump } from './terrain-drainage';
import type { HeightGrid } from './terrain-field';
import { addNoise } from './terrain-noise';

const period = 51_200;
const side = 256;

/** Waves along a side, and their amplitude. */
type Octaves = [waves: number, amplitude: number][];
const uplands: Octaves = [
  [3, 1],
  [7, 0.45],
  [15, 0.14],
];
/** Makes the rivers wind and branch. */
const roughness: Octaves = [
  [19, 0.12],
  [43, 0.07],
];
/** The share of the land, at its lowest, where rivers end. */
const outletShare = 0.02;
/** Catchments in cells: where a stream starts to cut, and where it has cut as deep as it can. */
const streams = { least: 6, most: 900 };
/** Of a valley's side, as a share of the full depth in each cell. */
const valleyRise = 0.15;
/** The relief of the valleys against that of the uplands, and the height over which a hill's foot curves up. */
const valleyDepth = 1.7;
const foot = 0.25;
/** The cells whose heights set the level of the plain, and a step that spreads them evenly. */
const surveyed = 2048;
const surveyStep = 162_013;

/** `share` of the land is above the plain, and its highest point is at `highest` metres. */
export function hillsOf(highest: number, share: number, seed: number): HeightGrid {
  const land = withNoise(new Float32Array(side * side), uplands, seed);
  const rough = withNoise(land.slice(), roughness, seed);
  const valleys = streamBeds(catchments(rough, side, [levelUnder(rough, outletShare), levelUnder(rough, 1) + 1]));
  slump(valleys, side, valleyRise);
  const heights = doubled(doubled(land.map((level, cell) => level + valleyDepth * (valleys[cell] as number))));
  const peak = flood(heights, levelUnder(heights, 1 - share));
  for (let at = 0; at < heights.length; at++) heights[at] = ((heights[at] as number) / peak) * highest;
  const cell = period / (2 * side);
  return { width: 2 * side, height: 2 * side, heights, origin: [0, 0], cell: [cell, cell], tiles: true };
}

/** 0 under the largest rivers and 1 under the smallest streams. Between the streams there is no limit. */
function streamBeds(areas: Uint32Array): Float32Array {
  const beds = new Float32Array(areas.length).fill(2);
  const perLog = 1 / Math.log(streams.most / streams.least);
  for (let cell = 0; cell < areas.length; cell++) {
    const area = areas[cell] as number;
    if (area >= streams.least) beds[cell] = Math.max(1 - Math.log(area / streams.least) * perLog, 0);
  }
  return beds;
}

/** The level under which this share of the land lies. */
function levelUnder(land: Float32Array, share: number): number {
  const levels = new Float32Array(surveyed).map((_, index) => land[(index * surveyStep) % land.length] ?? 0);
  return levels.sort()[Math.floor(share * (surveyed - 1))] as number;
}

/** Fills all that is under the plain, as the rivers' silt would. Returns the greatest height that is left. */
function flood(land: Float32Array, plain: number): number {
  let peak = Number.MIN_VALUE;
  for (let cell = 0; cell < land.length; cell++) {
    const above = Math.max((land[cell] as number) - plain, 0);
    land[cell] = (above * above) / (above + foot);
    peak = Math.max(peak, land[cell] as number);
  }
  return peak;
}

function withNoise(values: Float32Array, octaves: Octaves, seed: number): Float32Array {
  for (const [waves, amplitude] of octaves) addNoise(values, side, waves, amplitude, mixSeed(seed, waves));
  return values;
}

/** Each row as a column twice as long, along a cubic B-spline. So doing it twice enlarges the grid. */
function doubled(values: Float32Array): Float32Array {
  const rows = values.length / side;
  const result = new Float32Array(2 * values.length);
  for (let row = 0; row < rows; row++) {
    const start = row * side;
    for (let column = 0; column < side; column++) {
      const before = values[start + ((column - 1) & (side - 1))] as number;
      const here = values[start + column] as number;
      const after = values[start + ((column + 1) & (side - 1))] as number;
      result[2 * column * rows + row] = (before + 6 * here + after) / 8;
      result[(2 * column + 1) * rows + row] = (here + after) / 2;
    }
  }
  return result;
}
