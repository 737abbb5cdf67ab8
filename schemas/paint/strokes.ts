/**
 * Strokes as they are loaded: numbers in typed arrays, in blocks of a fixed count. A list with one more stroke shares
 * every block but the last, and a chain of hashes tells in one comparison whether one list starts with another.
 */
import type { Range, Vec4 } from '../field';
import { hashWords } from '../fingerprint';

/** The surface runs from 0 to 1. Pressure scales the opacity, and is 1 if left out. */
export type Point = [x: number, y: number, pressure?: number];
/** A stroke may stray off the surface, so that it need not stop or smear at the edge. */
export const pointRanges: [Range, Range, Range] = [
  [-1, 2],
  [-1, 2],
  [0, 1],
];

/** `aimed` is soft, and turns its paint along the stroke. */
export const tips = ['soft', 'hard', 'aimed'] as const;

/** What every mode of every brush comes down to: covering what is there with some paint. */
export interface Brush {
  surface: number;
  tip: (typeof tips)[number];
  /** A share of the side of the surface. */
  radius: number;
  opacity: number;
  /** For `aimed`: how much of the direction is level (twice), how much is upward, and the speed. */
  paint: Vec4;
}

/** Where each number of a stroke lies, from its start. Bounds are left, bottom, right, top; points are x, y, pressure. */
export const layout = { surface: 0, tip: 1, radius: 2, opacity: 3, paint: 4, bounds: 8, points: 12 } as const;
export const blockLength = 256;
/** Following a path costs about as much as painting it with this radius, however thin the brush is. */
const leastCountedRadius = 1 / 64;

export interface StrokeBlock {
  numbers: Float32Array;
  /** Where each stroke starts in `numbers`, and then where the last one ends. */
  starts: Uint32Array;
  /** For each stroke, a hash of it and of all before it in the list. */
  hashes: Float64Array;
  /** The area that the brushes pass over, in surfaces. It bounds the time that replay takes. */
  area: number;
}

export interface Strokes {
  count: number;
  blocks: StrokeBlock[];
  fingerprint: string;
}

export const noStrokes: Strokes = { count: 0, blocks: [], fingerprint: '0' };

/** The hash of the first `count` strokes. Undefined if there are fewer. */
export function hashOfFirst({ blocks }: Strokes, count: number): number | undefined {
  return count === 0 ? 0 : blocks[Math.floor((count - 1) / blockLength)]?.hashes[(count - 1) % blockLength];
}

/** The numbers of one stroke, as in `layout`. */
export function strokeAt({ blocks }: Strokes, index: number): Float32Array {
  const block = blocks[Math.floor(index / blockLength)];
  const place = index % blockLength;
  return block?.numbers.subarray(block.starts[place], block.starts[place + 1]) ?? new Float32Array();
}

export function paintedArea({ blocks }: Strokes): number {
  return blocks.reduce((sum, { area }) => sum + area, 0);
}

/** A list with one more stroke. The cost does not depend on how many there are. */
export function withStroke(strokes: Strokes, brush: Brush, points: Point[]): Strokes {
  const packer = new StrokePacker(strokes);
  packer.add(brush, points);
  return packer.strokes();
}

/** Some of the last strokes, at most `most`, as a list of their own. It is for replay from scratch only. */
export function lastStrokes(strokes: Strokes, most: number): Strokes {
  const block = strokes.blocks.at(-1);
  if (!block) return strokes;
  const hashes = block.hashes.subarray(-most);
  const starts = block.starts.subarray(-hashes.length - 1);
  return { ...strokes, count: hashes.length, blocks: [{ ...block, hashes, starts }] };
}

/** The strips beside the segments, a disc for the two ends, and at each corner at least the wedge that it opens. */
function sweptArea(numbers: Float32Array, start: number, end: number, radius: number): number {
  let area = Math.PI * radius * radius;
  let beforeX = 0;
  let beforeY = 0;
  for (let at = start + 3; at < end; at += 3) {
    const dx = (numbers[at] ?? 0) - (numbers[at - 3] ?? 0);
    const dy = (numbers[at + 1] ?? 0) - (numbers[at - 2] ?? 0);
    const length = Math.sqrt(dx * dx + dy * dy);
    const turn = at === start + 3 ? 0 : Math.sqrt((dx / length - beforeX) ** 2 + (dy / length - beforeY) ** 2);
    area += 2 * radius * length + radius * radius * turn;
    beforeX = dx / length;
    beforeY = dy / length;
  }
  return area;
}

export class StrokePacker {
  /** Those that are full. */
  private readonly blocks: StrokeBlock[];
  private numbers: Float32Array;
  private words: Uint32Array;
  private starts: number[];
  private hashes: number[];
  private area: number;

  constructor(first: Strokes = noStrokes) {
    this.blocks = first.blocks.slice(0, Math.floor(first.count / blockLength));
    const open = first.blocks[this.blocks.length];
    this.numbers = open?.numbers.slice() ?? new Float32Array();
    this.words = new Uint32Array(this.numbers.buffer);
    this.starts = [...(open?.starts ?? [0])];
    this.hashes = [...(open?.hashes ?? [])];
    this.area = open?.area ?? 0;
  }

  get count(): number {
    return this.blocks.length * blockLength + this.hashes.length;
  }

  add({ surface, tip, radius, opacity, paint }: Brush, points: Point[]): void {
    const start = this.starts.at(-1) ?? 0;
    const numbers = this.roomFor(start + layout.points + 3 * points.length);
    let left = Infinity;
    let bottom = Infinity;
    let right = -Infinity;
    let top = -Infinity;
    let end = start + layout.points;
    for (const point of points) {
      // Adding 0 turns -0 into 0, which would hash differently.
      const x = Math.fround(point[0]) + 0;
      const y = Math.fround(point[1]) + 0;
      // A segment with no length would have no direction.
      if (left <= right && x === numbers[end - 3] && y === numbers[end - 2]) continue;
      numbers[end++] = x;
      numbers[end++] = y;
      numbers[end++] = (point[2] ?? 1) + 0;
      left = Math.min(left, x);
      right = Math.max(right, x);
      bottom = Math.min(bottom, y);
      top = Math.max(top, y);
    }
    const head = [
      surface,
      tips.indexOf(tip),
      radius,
      opacity,
      paint[0],
      paint[1],
      paint[2],
      paint[3],
      left,
      bottom,
      right,
      top,
    ];
    for (let index = 0; index < layout.points; index++) numbers[start + index] = (head[index] ?? 0) + 0;
    this.area += sweptArea(numbers, start + layout.points, end, Math.max(radius, leastCountedRadius));
    this.hashes.push(hashWords(this.words, start, end, this.lastHash()));
    this.starts.push(end);
    if (this.hashes.length < blockLength) return;
    this.blocks.push(this.openBlock());
    [this.starts, this.hashes, this.area] = [[0], [], 0];
  }

  strokes(): Strokes {
    const blocks = this.hashes.length > 0 ? [...this.blocks, this.openBlock()] : [...this.blocks];
    return { count: this.count, blocks, fingerprint: this.lastHash().toString(36) };
  }

  private lastHash(): number {
    return this.hashes.at(-1) ?? this.blocks.at(-1)?.hashes.at(-1) ?? 0;
  }

  private openBlock(): StrokeBlock {
    const { numbers, starts, hashes, area } = this;
    return {
      numbers: numbers.slice(0, starts.at(-1)),
      starts: new Uint32Array(starts),
      hashes: new Float64Array(hashes),
      area,
    };
  }

  private roomFor(length: number): Float32Array {
    if (length > this.numbers.length) {
      const larger = new Float32Array(2 * length);
      larger.set(this.numbers);
      [this.numbers, this.words] = [larger, new Uint32Array(larger.buffer)];
    }
    return this.numbers;
  }
}
