/**
 * A square of the field, packed as the shaders read it and the queries too: its cells, their lists of bounds with the
 * tallest first, then the records of the clouds that reach into it. Addresses count units of four words from its start.
 */
import type { CloudInstance } from '../../../schemas/scene/cloud-field';
import { record, sagOf, writeRecord } from './shape';

/** Metres. `CHUNK_SIDE` in the shaders matches it. */
export const chunkSide = 16_384;
/** Metres by which a cloud is listed beyond its bounds, which leaves rounding nothing to miss. */
const listingMargin = 4;
/** Added to the altitudes in a bound, which are unsigned. `FLOOR_DEPTH` in the shaders matches it. */
const floorDepth = 1000;
const mostCellsAcross = 64;
const cloudsPerPause = 8;

export interface Chunk {
  cellsAcross: number;
  /**
   * A cell: its first bound, their number, and its lowest and highest altitude. A bound, which is an upright cylinder:
   * east, north, its two altitudes in 16 bits each, and its cloud in 18 bits under its radius in 14.
   */
  integers: Int32Array<ArrayBuffer>;
  floats: Float32Array;
  firstRecord: number;
  /** Metres across the widest bound. */
  widest: number;
}

export interface Member {
  cloud: CloudInstance;
  index: number;
  isScattered: boolean;
}

/** Where in a chunk's words the record lies of the bound at this address. */
export function recordOf({ integers, firstRecord }: Chunk, bound: number): number {
  return 4 * firstRecord + record.length * ((integers[4 * bound + 3] as number) & 0x3ffff);
}

export function topOf({ integers }: Chunk, bound: number): number {
  return ((integers[4 * bound + 2] as number) >>> 16) - floorDepth;
}

/** Pauses every few clouds, so that the work can be spread over frames. */
export function* packChunk(
  [column, row]: [number, number],
  count: number,
  memberAt: (place: number) => Member,
): Generator<void, Chunk> {
  const records = new Float32Array(count * record.length);
  const recordIntegers = new Int32Array(records.buffer);
  const bounds = new Int32Array(4 * count);
  let [squares, widest] = [0, 0];
  for (let place = 0; place < count; place++) {
    const { cloud, index, isScattered } = memberAt(place);
    const at = place * record.length;
    const [reach, rise] = writeRecord(records, recordIntegers, at, cloud, index, isScattered);
    const base = cloud.position[2] + floorDepth;
    bounds[4 * place] = recordIntegers[at + record.east] as number;
    bounds[4 * place + 1] = recordIntegers[at + record.north] as number;
    bounds[4 * place + 2] = Math.floor(base - sagOf(cloud.size)) | (Math.ceil(base + rise) << 16);
    bounds[4 * place + 3] = place | (Math.ceil(reach) << 18);
    squares += reach * reach;
    widest = Math.max(widest, 2 * Math.ceil(reach));
    if (place % cloudsPerPause === cloudsPerPause - 1) yield;
  }

  // A few clouds to a cell, but no cell much narrower than the clouds, or each would be listed many times.
  const wanted = Math.min(Math.sqrt(count / 3), chunkSide / (2 * Math.sqrt(squares / count)), mostCellsAcross);
  const cellsAcross = 2 ** Math.max(Math.round(Math.log2(wanted)), 0);
  const lists = Array.from({ length: cellsAcross ** 2 }, (): number[] => []);
  const heightOf = (place: number): number => (bounds[4 * place + 2] as number) >>> 16;
  const tallestFirst = Uint32Array.from({ length: count }, (_, place) => place).sort(
    (a, b) => heightOf(b) - heightOf(a),
  );
  let listed = 0;
  for (const [turn, place] of tallestFirst.entries()) {
    const x = (bounds[4 * place] as number) - column * chunkSide;
    const y = (bounds[4 * place + 1] as number) - row * chunkSide;
    forSquaresUnder(x, y, (bounds[4 * place + 3] as number) >>> 18, chunkSide / cellsAcross, (across, up) => {
      if (Math.min(across, up) < 0 || Math.max(across, up) >= cellsAcross) return;
      lists[up * cellsAcross + across]?.push(place);
      listed++;
    });
    if (turn % (4 * cloudsPerPause) === 0) yield;
  }

  const firstRecord = lists.length + listed;
  const integers = new Int32Array(4 * firstRecord + records.length);
  const floats = new Float32Array(integers.buffer);
  integers.set(recordIntegers, 4 * firstRecord);
  let next = lists.length;
  for (const [cell, list] of lists.entries()) {
    let [low, high] = [0xffff, 0];
    integers[4 * cell] = next;
    integers[4 * cell + 1] = list.length;
    for (const place of list) {
      for (let word = 0; word < 4; word++) integers[4 * next + word] = bounds[4 * place + word] as number;
      const altitudes = integers[4 * next++ + 2] as number;
      [low, high] = [Math.min(low, altitudes & 0xffff), Math.max(high, altitudes >>> 16)];
    }
    floats[4 * cell + 2] = low - floorDepth;
    floats[4 * cell + 3] = high - floorDepth;
    if (cell % (8 * cloudsPerPause) === 0) yield;
  }
  return { cellsAcross, integers, floats, firstRecord, widest };
}

/** Visits each square of a grid that a disc, and the margin around it, overlaps. */
export function forSquaresUnder(
  x: number,
  y: number,
  radius: number,
  side: number,
  visit: (column: number, row: number) => void,
): void {
  const reach = radius + listingMargin;
  for (let row = Math.floor((y - reach) / side); row * side <= y + reach; row++) {
    const aside = Math.max(row * side - y, y - (row + 1) * side, 0);
    const half = Math.sqrt(Math.max(reach * reach - aside * aside, 0));
    for (let column = Math.floor((x - half) / side); column * side <= x + half; column++) visit(column, row);
  }
}
