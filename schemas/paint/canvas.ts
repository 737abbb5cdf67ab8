/**
 * Replays strokes onto a square of RGBA texels, a tile at a time, and remembers how far it got. The last stroke is kept
 * wet, apart from the rest, so that it can grow, be replaced or be dropped at no more than its own cost.
 */
import { Coat } from './coat';
import { Footprint } from './footprint';
import { brushRadius, union, type Grid, type Region } from './grid';
import { blockLength, hashOfFirst, layout, strokeAt, type Strokes } from './strokes';

const mostTilesAcross = 16;
const smallestTile = 32;

interface Wet {
  numbers: Float32Array;
  hash: number | undefined;
  tiles: Set<Region>;
}

export class Canvas {
  readonly texels: Float32Array;
  /** The same without the wet stroke. */
  private readonly dry: Float32Array;
  private dried: { count: number; hash: number | undefined } | undefined;
  private wet: Wet | undefined;
  private changed: Region | undefined;
  private readonly tiles: Region[] = [];
  private readonly tileSide: number;
  private readonly coat: Coat;
  private readonly footprint: Footprint;

  /** It takes only the strokes of one `surface`. `prime` writes what lies under them all. */
  constructor(
    private readonly grid: Grid,
    private readonly surface: number,
    private readonly prime: (texels: Float32Array) => void,
  ) {
    const { side } = grid;
    this.texels = new Float32Array(4 * side * side);
    this.dry = new Float32Array(4 * side * side);
    const step = (this.tileSide = Math.max(smallestTile, Math.ceil(side / mostTilesAcross)));
    for (let y = 0; y < side; y += step) {
      for (let x = 0; x < side; x += step) {
        this.tiles.push({ x, y, width: Math.min(step, side - x), height: Math.min(step, side - y) });
      }
    }
    this.coat = new Coat(step);
    this.footprint = new Footprint(grid, step, this.coat.open);
  }

  /** Brings `texels` up to date, and returns a region that holds all that changed. */
  paint(strokes: Strokes): Region | undefined {
    this.changed = undefined;
    const { count } = strokes;
    if (!this.dried || hashOfFirst(strokes, this.dried.count) !== this.dried.hash) {
      this.prime(this.dry);
      this.wet = undefined;
      this.dryUpTo(strokes, 0, Math.max(count - 1, 0));
      this.tiles.forEach((tile) => this.copy(this.dry, this.texels, tile));
      this.changed = { x: 0, y: 0, width: this.grid.side, height: this.grid.side };
    } else if (count > this.dried.count + 1) {
      const keepsWet = this.wet?.hash === hashOfFirst(strokes, this.dried.count + 1);
      if (keepsWet) this.wet?.tiles.forEach((tile) => this.copy(this.texels, this.dry, tile));
      else this.wipe();
      this.wet = undefined;
      for (const tile of this.dryUpTo(strokes, this.dried.count + Number(keepsWet), count - 1)) this.restore(tile);
    }
    if (count === this.dried?.count) this.wipe();
    else this.paintWet(strokes);
    return this.changed;
  }

  /** Returns the tiles that it painted. */
  private dryUpTo(strokes: Strokes, first: number, count: number): Region[] {
    this.dried = { count, hash: hashOfFirst(strokes, count) };
    return this.tiles.filter((tile) => {
      const painted = this.gather(strokes, first, count, tile);
      if (painted) this.coat.layOver(this.dry, this.dry, this.grid.side);
      return painted;
    });
  }

  private gather({ blocks }: Strokes, first: number, count: number, tile: Region): boolean {
    const { coat, footprint } = this;
    let painted = false;
    for (let index = count - 1; index >= first && !(painted && coat.isOpaque); index--) {
      const block = blocks[Math.floor(index / blockLength)];
      const start = block?.starts[index % blockLength] ?? 0;
      if (!block || !this.mayTouch(block.numbers, start, tile)) continue;
      if (!painted) coat.begin(tile, count - first);
      painted = true;
      footprint.mark(block.numbers, start, block.starts[(index % blockLength) + 1] ?? 0, tile);
      coat.addUnder(footprint, block.numbers, start);
    }
    return painted;
  }

  private paintWet(strokes: Strokes): void {
    const { count } = strokes;
    const [numbers, hash] = [strokeAt(strokes, count - 1), hashOfFirst(strokes, count)];
    if (this.wet && this.wet.hash === hash) return;
    const shared = this.wet ? sharedPoints(numbers, this.wet.numbers) : 0;
    if (shared === 0) this.wipe();
    // The last shared segment bends toward the one after it, so it changes too.
    const tails = [numbers, this.wet?.numbers ?? numbers].map((stroke) => tailOf(stroke, Math.max(shared - 2, 0)));
    this.wet = { numbers, hash, tiles: this.wet?.tiles ?? new Set() };
    for (const tile of this.tiles) {
      if (!tails.some((tail) => this.mayTouch(tail, 0, tile))) continue;
      if (this.gather(strokes, count - 1, count, tile)) this.coat.layOver(this.dry, this.texels, this.grid.side);
      else this.copy(this.dry, this.texels, tile);
      this.wet.tiles.add(tile);
      this.changed = union(this.changed, tile);
    }
  }

  private mayTouch(numbers: Float32Array, start: number, { x, y, width, height }: Region): boolean {
    if (numbers[start + layout.surface] !== this.surface) return false;
    const { scale, shift } = this.grid;
    const radius = brushRadius(numbers[start + layout.radius] ?? 0, this.grid);
    const at = start + layout.bounds;
    return (
      (numbers[at] ?? 0) * scale + shift - radius < x + width - 1 &&
      (numbers[at + 2] ?? 0) * scale + shift + radius > x &&
      (numbers[at + 1] ?? 0) * scale + shift - radius < y + height - 1 &&
      (numbers[at + 3] ?? 0) * scale + shift + radius > y
    );
  }

  private wipe(): void {
    this.wet?.tiles.forEach((tile) => this.restore(tile));
    this.wet = undefined;
  }

  private restore(tile: Region): void {
    this.copy(this.dry, this.texels, tile);
    this.changed = union(this.changed, tile);
  }

  private copy(source: Float32Array, target: Float32Array, { x, y, width, height }: Region): void {
    for (let row = y; row < y + height; row++) {
      const start = 4 * (row * this.grid.side + x);
      target.set(source.subarray(start, start + 4 * width), start);
    }
  }
}

/** How many points two strokes start with alike. None, if their brushes differ. */
function sharedPoints(stroke: Float32Array, other: Float32Array): number {
  const isBound = (index: number): boolean => index >= layout.bounds && index < layout.points;
  const differs = stroke.findIndex((value, index) => value !== other[index] && !isBound(index));
  return Math.max(Math.floor(((differs < 0 ? stroke.length : differs) - layout.points) / 3), 0);
}

/** The brush of a stroke, with the bounds of its points from `first` on. */
function tailOf(stroke: Float32Array, first: number): Float32Array {
  const points = stroke.subarray(layout.points + 3 * first);
  const [xs, ys] = [points.filter((_, index) => index % 3 === 0), points.filter((_, index) => index % 3 === 1)];
  const head = stroke.slice(0, layout.points);
  head.set([Math.min(...xs), Math.min(...ys), Math.max(...xs), Math.max(...ys)], layout.bounds);
  return head;
}

/** Sets every texel to one value. */
export function flood(texels: Float32Array, rgba: number[]): void {
  texels.set(rgba);
  for (let filled = 4; filled < texels.length; filled *= 2) texels.copyWithin(filled, 0, filled);
}
