import { ease } from './math';
import { mixSeed } from './random';
import type { HeightGrid } from './terrain-field';
import { addNoise } from './terrain-noise';

const side = 512;
const cell = 100;

export function hillsOf(highest: number, share: number, seed: number): HeightGrid {
  const noise = (...waves: number[]): Float32Array => {
    const values = new Float32Array(side * side);
    for (const count of waves) addNoise(values, side, count, (waves[0] ?? 1) / count, mixSeed(seed, count));
    return values;
  };
  const [land, valleys] = [noise(3, 7), noise(13, 29, 61)];
  const sorted = land.filter((_, index) => index % 61 === 0).sort();
  const foot = sorted[Math.floor((1 - share) * (sorted.length - 1))] ?? 0;
  const shape = land.map((level, index) => ease(2 * (level - foot)) * (0.2 + Math.abs(valleys[index] ?? 0)));
  const top = shape.reduce((a, b) => Math.max(a, b), 1e-9);
  const heights = shape.map((level) => (level * highest) / top);
  return { width: side, height: side, heights, origin: [0, 0], cell: [cell, cell], tiles: true };
}
