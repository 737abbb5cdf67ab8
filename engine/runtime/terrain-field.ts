/** Heights on a grid, which the CPU and the GPU read in the same way. */
import type { Vec2 } from '../../schemas/field';
import { lerp, modulo } from '../../schemas/math';

export interface HeightGrid {
  width: number;
  height: number;
  /** Metres, none below 0, a row at a time from the south. */
  heights: Float32Array;
  /** The place of sample (0, 0). */
  origin: Vec2;
  /** Metres between samples. */
  cell: Vec2;
  /** Whether it repeats, every `width` and `height` samples. If not, it ends at its outer samples. */
  tiles: boolean;
}

export interface HeightField extends HeightGrid {
  /** Equal for equal content. */
  key: string;
  highest: number;
  /** No slope of the surface, as rise over run, is greater. */
  steepest: number;
}

/** Bilinear. Undefined beyond the edge. */
export function heightIn(grid: HeightGrid, east: number, north: number): number | undefined {
  const { width, height, heights, origin, cell, tiles } = grid;
  const [x, y] = [(east - origin[0]) / cell[0], (north - origin[1]) / cell[1]];
  if (!tiles && !(x >= 0 && y >= 0 && x <= width - 1 && y <= height - 1)) return undefined;
  const [column, row] = [Math.floor(x), Math.floor(y)];
  const [left, right] = [modulo(column, width), modulo(column + 1, width)];
  const along = (start: number): number => lerp(heights[start + left] ?? 0, heights[start + right] ?? 0, x - column);
  return lerp(along(width * modulo(row, height)), along(width * modulo(row + 1, height)), y - row);
}

export function measured(key: string, grid: HeightGrid): HeightField {
  const { width, height, heights } = grid;
  const [perEast, perNorth] = [1 / grid.cell[0], 1 / grid.cell[1]];
  let highest = 0;
  let steepest = 0;
  // A grid that does not tile is 0 all round its edge, so wrapping adds no slope to it.
  for (let row = 0; row < height; row++) {
    const south = row * width;
    const north = ((row + 1) % height) * width;
    for (let left = 0; left < width; left++) {
      const right = left + 1 < width ? left + 1 : 0;
      const a = heights[south + left] as number;
      const b = heights[south + right] as number;
      const c = heights[north + left] as number;
      const d = heights[north + right] as number;
      // A bilinear patch is steepest at one of its corners.
      const eastward = Math.max(Math.abs(b - a), Math.abs(d - c)) * perEast;
      const northward = Math.max(Math.abs(c - a), Math.abs(d - b)) * perNorth;
      steepest = Math.max(steepest, eastward * eastward + northward * northward);
      highest = Math.max(highest, a);
    }
  }
  return { ...grid, key, highest, steepest: Math.sqrt(steepest) };
}
