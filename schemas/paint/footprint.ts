/**
 * The mark that one stroke leaves on one tile. A texel is covered as much as by the segment that covers it most, so a
 * stroke never builds up over itself, and its look does not depend on how densely its path was sampled.
 */
import { brushRadius, type Grid, type Region } from './grid';
import { layout, tips } from './strokes';

const hard = tips.indexOf('hard');
const aimed = tips.indexOf('aimed');

/** The columns of each row of a tile, from `from` up to but not including `to`. */
export interface Spans {
  from: Int32Array;
  to: Int32Array;
}

export function spansOver(width: number, height: number): Spans {
  return { from: new Int32Array(height), to: new Int32Array(height).fill(width) };
}

export class Footprint {
  /** For each texel: the coverage, then the sum of the directions of the segments over it. */
  readonly marks: Float32Array;
  /** The rows that have marks. */
  bottom = Infinity;
  top = -Infinity;

  constructor(
    private readonly grid: Grid,
    tileSide: number,
  ) {
    this.marks = new Float32Array(3 * tileSide * tileSide);
  }

  /** Adds the segments that end at the points from `first` on, of the stroke between `start` and `end`. */
  add(numbers: Float32Array, start: number, end: number, first: number, tile: Region, open: Spans): void {
    const { scale, shift } = this.grid;
    const radius = brushRadius(numbers[start + layout.radius] ?? 0, this.grid);
    const tip = numbers[start + layout.tip] ?? 0;
    const points = start + layout.points;
    const isDot = end - points === 3;
    const [originX, originY] = [shift - tile.x, shift - tile.y];
    const { marks } = this;
    const { width, height } = tile;
    const { from, to } = open;
    const radiusSquared = radius * radius;
    // Full within half the radius if soft, and to within half a texel of it if hard.
    const steepness = 1 / (radiusSquared - (tip === hard ? (radius - 0.5) ** 2 : radiusSquared / 4));

    for (let b = points + 3 * (isDot ? 0 : Math.max(first, 1)); b < end; b += 3) {
      const a = isDot ? b : b - 3;
      const ax = (numbers[a] ?? 0) * scale + originX;
      const bx = (numbers[b] ?? 0) * scale + originX;
      if (Math.min(ax, bx) - radius >= width || Math.max(ax, bx) + radius < 0) continue;
      const ay = (numbers[a + 1] ?? 0) * scale + originY;
      const by = (numbers[b + 1] ?? 0) * scale + originY;
      const bottom = Math.max(Math.ceil(Math.min(ay, by) - radius), 0) | 0;
      const top = Math.min(Math.floor(Math.max(ay, by) + radius), height - 1) | 0;
      if (bottom > top) continue;
      const pressure = numbers[a + 2] ?? 1;
      const pressureRise = (numbers[b + 2] ?? 1) - pressure;
      const dx = bx - ax;
      const dy = by - ay;
      const lengthSquared = dx * dx + dy * dy;
      const perLength = lengthSquared > 1e-12 ? 1 / lengthSquared : 0;
      // A long segment weighs no more than the part of it that is under the brush.
      const weight = tip === aimed ? Math.min(1, radius * Math.sqrt(perLength)) : 0;
      const slope = Math.abs(dy) > 1e-6 ? dx / dy : 0;
      const reach = slope === 0 ? Infinity : radius * Math.sqrt(1 + slope * slope);
      const left = Math.min(ax, bx) - radius;
      const right = Math.max(ax, bx) + radius;

      for (let y = bottom; y <= top; y++) {
        const py = y - ay;
        const crossing = ax + py * slope;
        const firstX = Math.max(Math.ceil(Math.max(left, crossing - reach)), from[y] ?? 0) | 0;
        const lastX = Math.min(Math.floor(Math.min(right, crossing + reach)), (to[y] ?? 0) - 1) | 0;
        if (firstX > lastX) continue;
        if (y < this.bottom) this.bottom = y;
        if (y > this.top) this.top = y;
        for (let x = firstX, at = 3 * (y * width + firstX); x <= lastX; x++, at += 3) {
          const px = x - ax;
          const along = (px * dx + py * dy) * perLength;
          const t = along < 0 ? 0 : along > 1 ? 1 : along;
          const offX = px - t * dx;
          const offY = py - t * dy;
          const inside = (radiusSquared - offX * offX - offY * offY) * steepness;
          if (inside <= 0) continue;
          const coverage = (inside < 1 ? inside * inside * (3 - 2 * inside) : 1) * (pressure + t * pressureRise);
          if (coverage > (marks[at] ?? 0)) marks[at] = coverage;
          if (weight === 0) continue;
          marks[at + 1] = (marks[at + 1] ?? 0) + inside * weight * dx;
          marks[at + 2] = (marks[at + 2] ?? 0) + inside * weight * dy;
        }
      }
    }
  }

  clear(tile: Region): void {
    if (this.bottom > this.top) return;
    this.marks.fill(0, 3 * this.bottom * tile.width, 3 * (this.top + 1) * tile.width);
    [this.bottom, this.top] = [Infinity, -Infinity];
  }
}
