/** Every type of noise is a weighted sum of Worley and Perlin lattices. The bake and the editor both add these up. */
import type { Vec3 } from '../../schemas/field';
import type { Noise, NoiseChannel } from '../../schemas/noise';

export type NoiseLayer = {
  /** Across the tile. */
  cells: number;
  seed: number;
  weight: number;
  /** Added to the position, in cells. */
  shift: Vec3;
};

/** A channel's pattern, before its range and inversion. */
export interface NoiseSum {
  bias: number;
  worley: NoiseLayer[];
  perlin: NoiseLayer[];
}

/** Half the span of the differences that stand for a slope, in cells. */
const slopeStep = 0.05;

export function noiseSum({ seed, dimensions }: Noise, channel: NoiseChannel, index: number): NoiseSum {
  const gains = Array.from({ length: channel.octaves }, (_, octave) => channel.gain ** octave);
  const total = gains.reduce((sum, gain) => sum + gain);
  const octaves = (weight: number, seedStep: number, shift: Vec3 = [0, 0, 0]): NoiseLayer[] =>
    gains.map((gain, octave) => ({
      cells: channel.frequency * 2 ** octave,
      seed: (seed + 13 * octave + seedStep) >>> 0,
      weight: (weight * gain) / total,
      shift,
    }));
  const slope = (sign: number, potential: number, axis: number): NoiseLayer[] =>
    [1, -1].flatMap((side) => {
      const shift = [0, 0, 0].with(axis, side * slopeStep) as Vec3;
      return octaves((0.175 * sign * side) / (2 * slopeStep), potential, shift);
    });

  const own = 101 * index;
  switch (channel.type) {
    case 'perlin':
      return { bias: 0.5, worley: [], perlin: octaves(0.5, own) };
    case 'worley':
      return { bias: 0, worley: octaves(1, own), perlin: [] };
    case 'perlinWorley':
      return { bias: 1, worley: octaves(-1, own), perlin: octaves(0.15, own + 1) };
    case 'curl': {
      // The curl of a potential in three parts, which the channels share (Bridson et al. 2007). A plane needs one.
      const [a, b] = [(index + 1) % 3, (index + 2) % 3];
      const inPlane = index % 2 === 0 ? slope(1, 2, 1) : slope(-1, 2, 0);
      return { bias: 0.5, worley: [], perlin: dimensions === 2 ? inPlane : [...slope(1, b, a), ...slope(-1, a, b)] };
    }
  }
}

/** The values of the pattern that become 0 and 1. */
export function noiseLevels({ range: [low, high], invert }: NoiseChannel): [number, number] {
  return invert ? [high, low] : [low, high];
}
