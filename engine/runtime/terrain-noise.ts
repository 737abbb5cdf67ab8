import { draw } from './random';

/** The quintic of Perlin 2002. */
export const fade = (t: number): number => t * t * t * (t * (6 * t - 15) + 10);

/** Adds gradient noise of about ±`amplitude` that tiles, with `waves` cells along each side of a square grid. */
export function addNoise(values: Float32Array, side: number, waves: number, amplitude: number, seed: number): void {
  const gradients = gradientsOf(waves * waves, 1.5 * amplitude, seed);
  const lines = new Float32Array(2 * (waves + 2));
  const [shiftX, shiftY] = [draw(seed, -1), draw(seed, -2)];
  for (let row = 0; row < side; row++) {
    crossRow(gradients, waves, (row * waves) / side + shiftY, lines);
    addRow(values.subarray(row * side, (row + 1) * side), lines, waves / side, shiftX);
  }
}

/** East and north parts in turn. */
function gradientsOf(count: number, length: number, seed: number): Float32Array {
  const gradients = new Float32Array(2 * count);
  for (let index = 0; index < count; index++) {
    const angle = 2 * Math.PI * draw(seed, index);
    gradients[2 * index] = length * Math.cos(angle);
    gradients[2 * index + 1] = length * Math.sin(angle);
  }
  return gradients;
}

/** Along one row, each column of the lattice comes to a straight line: its slope and its height, in turn. */
function crossRow(gradients: Float32Array, waves: number, y: number, lines: Float32Array): void {
  const v = y - Math.floor(y);
  const up = fade(v);
  for (let column = 0; 2 * column < lines.length; column++) {
    const south = 2 * (((y | 0) % waves) * waves + (column % waves));
    const north = (south + 2 * waves) % gradients.length;
    lines[2 * column] = (1 - up) * (gradients[south] as number) + up * (gradients[north] as number);
    lines[2 * column + 1] =
      (1 - up) * v * (gradients[south + 1] as number) + up * (v - 1) * (gradients[north + 1] as number);
  }
}

function addRow(row: Float32Array, lines: Float32Array, step: number, shift: number): void {
  for (let at = 0; at < row.length; at++) {
    const x = at * step + shift;
    const line = 2 * (x | 0);
    const u = x - (x | 0);
    const west = u * (lines[line] as number) + (lines[line + 1] as number);
    const east = (u - 1) * (lines[line + 2] as number) + (lines[line + 3] as number);
    row[at] = (row[at] as number) + west + (east - west) * fade(u);
  }
}
