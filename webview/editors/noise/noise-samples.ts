/** The values behind the editor's pictures. They come before a channel's range, so changing that works out nothing. */
import { levelling, patternOf } from '../../../engine/runtime/noise-values';
import type { Vec2, Vec3 } from '../../../schemas/field';
import { fingerprint } from '../../../schemas/fingerprint';
import { clamp } from '../../../schemas/math';
import type { Noise, NoiseChannel } from '../../../schemas/noise';
import { roundTo } from '../../controls/number-scale';
import { afterPause, atOnce, type Sampling } from './sample-cache';

/** The first axis runs right and the second up, but for y in XY, which runs down as in an exported picture. */
export type Plane = 'xy' | 'xz' | 'yz';

export interface Slice {
  plane: Plane;
  /** The texel along the third axis. */
  at: number;
  /** Pixels along a side. With fewer than the noise has texels, some of those are skipped. */
  side: number;
}

const surveyed = 16_384;
/** So few take no time to speak of, and stand in for more during a gesture. */
const quick = { side: 48, surveyed: 1024 };

function sampling(noise: Noise, index: number, name: unknown, count: number, texel: (at: number) => Vec3): Sampling {
  const channel = noise.channels[index];
  return {
    key: fingerprint([name, count, index, { ...noise, channels: { ...channel, range: 0, invert: 0 } }]),
    run() {
      const pattern = channel ? patternOf(noise, channel, index) : () => 0;
      return new Float32Array(count).map((_, at) => pattern(texel(at)));
    },
  };
}

/** A row at a time, from the top. */
export function sliceSampling(noise: Noise, index: number, slice: Slice): Sampling {
  const { plane, at, side } = slice;
  const texel = (pixel: number): number => Math.floor(((pixel + 0.5) * noise.resolution) / side);
  return sampling(noise, index, slice, side * side, (pixel) => {
    const [right, down] = [texel(pixel % side), texel(Math.floor(pixel / side))];
    const up = noise.resolution - 1 - down;
    return plane === 'xy' ? [right, down, at] : plane === 'xz' ? [right, at, up] : [at, right, up];
  });
}

/** Texels spread evenly through the whole noise, by Roberts's R3 sequence. */
export function surveySampling(noise: Noise, index: number, count = surveyed): Sampling {
  const texel = (share: number): number => Math.floor((share % 1) * noise.resolution);
  return sampling(noise, index, 'survey', count, (at) => [
    texel(at * 0.8191725134),
    texel(at * 0.6710436067),
    texel(at * 0.5497004779),
  ]);
}

/** The slice of each channel. All have the same side, which is smaller than was asked until there is a pause. */
export function slicesOf(noise: Noise, indices: number[], slice: Slice): Float32Array[] {
  const side = Math.min(slice.side, quick.side);
  const full = indices.map((index) =>
    side < slice.side ? afterPause(`slice ${index}`, sliceSampling(noise, index, slice)) : undefined,
  );
  if (full.every((values) => values !== undefined)) return full;
  return indices.map((index) => atOnce(sliceSampling(noise, index, { ...slice, side })));
}

export function surveyOf(noise: Noise, index: number): Float32Array {
  return (
    afterPause(`survey ${index}`, surveySampling(noise, index)) ?? atOnce(surveySampling(noise, index, quick.surveyed))
  );
}

export interface Levels {
  mean: number;
  /** The shares of the texels that are clamped to 0 and to 1. */
  black: number;
  white: number;
}

export function levelsOf(values: Float32Array, channel: NoiseChannel): Levels {
  const texels = values.map(levelling(channel));
  const mean = (of: (texel: number) => number): number => texels.reduce((sum, at) => sum + of(at), 0) / texels.length;
  return { mean: mean(Number), black: mean((at) => Number(at === 0)), white: mean((at) => Number(at === 1)) };
}

/** A range as wide as all but 2 % of the values, and placed so that the texels have a mean of 0.5. */
export function fittedRange(values: Float32Array, channel: NoiseChannel): Vec2 {
  const sorted = values.toSorted();
  const [low = 0, high = 1] = [0.01, 0.99].map((share) => sorted[Math.floor(share * sorted.length)]);
  const half = Math.max((high - low) / 2, 0.01);
  let middle = (low + high) / 2;
  for (let step = 0; step < 6; step++) {
    const { mean } = levelsOf(values, { ...channel, invert: false, range: [middle - half, middle + half] });
    middle += 2 * half * (mean - 0.5);
  }
  return [roundTo(middle - half, 0.01), roundTo(middle + half, 0.01)];
}

/** How many of the values fall in each of some equal parts of a span, as shares of the fullest. */
export function binsOf(values: Float32Array, [from, to]: Vec2, count: number): number[] {
  const bins = Array<number>(count).fill(0);
  for (const value of values) {
    const bin = clamp(Math.floor((count * (value - from)) / (to - from)), 0, count - 1);
    bins[bin] = (bins[bin] ?? 0) + 1;
  }
  const fullest = Math.max(...bins);
  return bins.map((bin) => bin / fullest);
}
