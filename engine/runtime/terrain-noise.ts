import { draw } from './random';

/** Adds gradient noise of about ±`amplitude` that tiles, with `waves` cells along each side of a square grid. */
export function addNoise(values: Float32Array, side: number, waves: number, amplitude: number, seed: number): void {
  const angles = Float32Array.from({ length: waves * waves }, (_, index) => 2 * Math.PI * draw(seed, index));
  const [eastward, northward] = [angles.map(Math.cos), angles.map(Math.sin)];
  const fade = (t: number): number => t * t * t * (t * (6 * t - 15) + 10);
  // Along a row, each column of the lattice is a straight line with this height and slope.
  const [levels, slopes] = [new Float32Array(waves + 1), new Float32Array(waves + 1)];
  const [shiftX, shiftY] = [draw(seed, -1), draw(seed, -2)];
  for (let row = 0, at = 0; row < side; row++) {
    const y = (row * waves) / side + shiftY;
    const v = y - Math.floor(y);
    const up = fade(v);
    for (let column = 0; column <= waves; column++) {
      const south = (Math.floor(y) % waves) * waves + (column % waves);
      const north = (south + waves) % angles.length;
      levels[column] = (1 - up) * v * (northward[south] as number) + up * (v - 1) * (northward[north] as number);
      slopes[column] = (1 - up) * (eastward[south] as number) + up * (eastward[north] as number);
    }
    for (let step = 0; step < side; step++, at++) {
      const x = (step * waves) / side + shiftX;
      const column = Math.floor(x) % waves;
      const u = x - Math.floor(x);
      const west = (levels[column] as number) + u * (slopes[column] as number);
      const east = (levels[column + 1] as number) + (u - 1) * (slopes[column + 1] as number);
      values[at] = (values[at] as number) + 1.5 * amplitude * (west + (east - west) * fade(u));
    }
  }
}
