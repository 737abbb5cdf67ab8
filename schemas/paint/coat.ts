/**
 * The paint of some strokes on one tile, gathered from the newest down. Each texel knows how much of what lies under
 * it still shows, so strokes that are buried are never worked out, and the cost levels off however many there are.
 */
import { spansOf, type Footprint, type Spans } from './footprint';
import type { Region } from './grid';
import { layout, tips } from './strokes';

const aimed = tips.indexOf('aimed');

/**
 * What shows less than this under a number of strokes is buried, so it is the most that their replay is off by. It is
 * half an 8-bit step, but for a painting so large that the last few bits would double its time.
 */
function buriedUnder(strokes: number): number {
  return strokes <= 500 ? 2 ** -9 : 2 ** -5;
}

export class Coat {
  /** The texels that may still show what is under them. */
  readonly open: Spans;
  private openRows = 0;
  private buried = NaN;
  /** For each texel: RGBA, each weighted by how much it shows, then how much still shows through. */
  private readonly sums: Float32Array;
  private tile: Region = { x: 0, y: 0, width: 0, height: 0 };

  constructor(tileSide: number) {
    this.open = spansOf(tileSide);
    this.sums = new Float32Array(5 * tileSide * tileSide);
  }

  get isOpaque(): boolean {
    return this.openRows === 0;
  }

  begin(tile: Region, strokes: number): void {
    const { sums } = this;
    this.buried = buriedUnder(strokes);
    this.tile = tile;
    this.openRows = tile.height;
    this.open.from.fill(0);
    this.open.to.fill(tile.width);
    sums.fill(0);
    for (let at = 4; at < sums.length; at += 5) sums[at] = 1;
  }

  /** Slides a stroke under those that are here, and uses up its footprint. */
  addUnder({ marks, marked, bottom, top }: Footprint, numbers: Float32Array, start: number): void {
    const { sums, buried } = this;
    const { from, to } = this.open;
    const { width } = this.tile;
    const isAimed = numbers[start + layout.tip] === aimed;
    const opacity = numbers[start + layout.opacity] ?? 0;
    const level = numbers[start + layout.paint] ?? 0;
    const upward = numbers[start + layout.paint + 2] ?? 0;
    const alpha = numbers[start + layout.paint + 3] ?? 0;
    const blue = isAimed ? 0.5 + 0.5 * upward : upward;
    let red = level;
    let green = numbers[start + layout.paint + 1] ?? 0;

    for (let y = bottom; y <= top; y++) {
      const row = y * width;
      const stop = row + (marked.to[y] ?? 0);
      if (stop === row) continue;
      marked.to[y] = 0;
      for (let texel = row + (marked.from[y] ?? 0); texel < stop; texel++) {
        const coverage = marks[3 * texel] ?? 0;
        const east = marks[3 * texel + 1] ?? 0;
        const north = marks[3 * texel + 2] ?? 0;
        marks[3 * texel] = marks[3 * texel + 1] = marks[3 * texel + 2] = 0;
        if (isAimed) {
          const length = Math.sqrt(east * east + north * north);
          // A dab has no direction to paint, unless it is up or down.
          if (length === 0 && upward === 0) continue;
          const scale = length === 0 ? 0 : (0.5 * level) / length;
          red = 0.5 + east * scale;
          green = 0.5 + north * scale;
        }
        const at = 5 * texel;
        const through = sums[at + 4] ?? 0;
        const share = through * coverage * opacity;
        sums[at] = (sums[at] ?? 0) + share * red;
        sums[at + 1] = (sums[at + 1] ?? 0) + share * green;
        sums[at + 2] = (sums[at + 2] ?? 0) + share * blue;
        sums[at + 3] = (sums[at + 3] ?? 0) + share * alpha;
        sums[at + 4] = through - share;
      }
      let first = from[y] ?? 0;
      let end = to[y] ?? 0;
      while (first < end && (sums[5 * (row + first) + 4] ?? 0) < buried) first++;
      while (first < end && (sums[5 * (row + end - 1) + 4] ?? 0) < buried) end--;
      from[y] = first;
      to[y] = end;
      if (first === end) this.openRows--;
    }
  }

  /** Writes the tile of `result`, which may be `under` itself. Both are `side` texels wide. */
  layOver(under: Float32Array, result: Float32Array, side: number): void {
    const { sums, buried } = this;
    const { x, y, width, height } = this.tile;
    for (let row = 0, at = 0; row < height; row++) {
      const start = 4 * ((y + row) * side + x);
      for (let texel = start; texel < start + 4 * width; texel += 4, at += 5) {
        const through = sums[at + 4] ?? 0;
        const shown = through < buried ? 0 : through;
        const gain = through < buried ? 1 / (1 - through) : 1;
        result[texel] = (sums[at] ?? 0) * gain + shown * (under[texel] ?? 0);
        result[texel + 1] = (sums[at + 1] ?? 0) * gain + shown * (under[texel + 1] ?? 0);
        result[texel + 2] = (sums[at + 2] ?? 0) * gain + shown * (under[texel + 2] ?? 0);
        result[texel + 3] = (sums[at + 3] ?? 0) * gain + shown * (under[texel + 3] ?? 0);
      }
    }
  }
}
