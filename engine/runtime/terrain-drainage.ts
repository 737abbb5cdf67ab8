/** Rivers on a square grid that tiles. Its side is a power of two. */

import { mixSeed } from './random';

const levels = 2048;
/** Each cell is up to this many levels higher than it looks, which keeps rivers from running along the grid. */
const jitter = 63;

/**
 * For each cell, how many cells drain through it. The land is flooded from its lowest cells upward, and each cell drains
 * to the one from which the water reached it, so that no river ends in a pit. Cells at or below `sea` are the outlets,
 * and count as draining everything.
 */
export function catchments(land: Float32Array, side: number, [sea, top]: [number, number]): Uint32Array {
  const [cells, wrap] = [land.length, side - 1];
  const downstream = new Int32Array(cells).fill(-1);
  const order = new Int32Array(cells);
  // A bucket queue: a linked list of the waiting cells at each level.
  const [heads, next] = [new Int32Array(levels).fill(-1), new Int32Array(cells)];
  const perUnit = (levels - 1) / (top - sea);
  const enqueue = (cell: number, from: number, lowest: number): void => {
    const own = (((land[cell] as number) - sea) * perUnit) | 0;
    const level = Math.min(Math.max(own, lowest - (jitter >> 1), 0) + (mixSeed(0, cell) & jitter), levels - 1);
    const reached = Math.max(level, lowest);
    downstream[cell] = from;
    next[cell] = heads[reached] as number;
    heads[reached] = cell;
  };
  for (let cell = 0; cell < cells; cell++) if ((land[cell] as number) <= sea) enqueue(cell, cell, 0);

  let flooded = 0;
  for (let level = 0; level < levels; level++) {
    for (let cell = heads[level] as number; cell >= 0; cell = heads[level] as number) {
      heads[level] = next[cell] as number;
      order[flooded++] = cell;
      const column = cell & wrap;
      for (let down = -side; down <= side; down += side) {
        const row = (cell - column + down) & (cells - 1);
        for (let across = -1; across <= 1; across++) {
          const beside = row + ((column + across) & wrap);
          if ((downstream[beside] as number) < 0) enqueue(beside, cell, level);
        }
      }
    }
  }

  const areas = new Uint32Array(cells).fill(1);
  while (flooded-- > 0) {
    const cell = order[flooded] as number;
    const to = downstream[cell] as number;
    areas[to] = to === cell ? cells : (areas[to] as number) + (areas[cell] as number);
  }
  return areas;
}

/** Lowers the cells until none is more than `rise` a cell above another, which opens each pit into a cone. */
export function slump(heights: Float32Array, side: number, rise: number): void {
  const [last, wrap, diagonal] = [heights.length - 1, side - 1, rise * Math.SQRT2];
  // Down the rows and back up them, each time far enough past the end for the edges to match.
  for (const way of [1, -1]) {
    for (let row = 0; row < side * 1.125; row++) {
      const start = (way * row * side) & last;
      const before = (start - way * side) & last;
      for (let step = 0; step < side * 1.125; step++) {
        const column = (way * step) & wrap;
        const back = (column - way) & wrap;
        const straight = Math.min(heights[start + back] as number, heights[before + column] as number) + rise;
        const slanted = Math.min(heights[before + back] as number, heights[before + ((column + way) & wrap)] as number);
        heights[start + column] = Math.min(heights[start + column] as number, straight, slanted + diagonal);
      }
    }
  }
}
