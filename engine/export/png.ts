/** A PNG as a stream (W3C, _Portable Network Graphics Specification_), so that no picture is ever held whole. */
import { buf as crc32 } from 'crc-32';
import { inBlocks, rowsPerBlock, type Rows } from './blocks';
import type { Chunks, Zlib } from './format';

export interface PngLayout {
  width: number;
  height: number;
  /** Grey, grey and alpha, RGB or RGBA. Alpha is straight. */
  channels: 1 | 2 | 3 | 4;
  /** Samples of 16 bits are given with their high byte first. */
  depth: 8 | 16;
  /** Data is given no colour space. Anything else is marked as sRGB. */
  isData?: boolean;
}

const signature = [0x89, 0x50, 0x4e, 0x47, 0x0d, 0x0a, 0x1a, 0x0a];
const colorTypes = { 1: 0, 2: 4, 3: 2, 4: 6 };
const subFilter = 1;

export async function* pngChunks(layout: PngLayout, rows: Rows, zlib: Zlib): Chunks {
  const { width, height, channels, depth, isData } = layout;
  yield Uint8Array.from(signature);
  yield* chunk('IHDR', Uint8Array.of(...bigEndian(width), ...bigEndian(height), depth, colorTypes[channels], 0, 0, 0));
  if (!isData) yield* chunk('sRGB', Uint8Array.of(0));
  const pixelBytes = (channels * depth) / 8;
  const packed = zlib.deflateAll(filtered(rows, width * pixelBytes, pixelBytes));
  for await (const bytes of packed) yield* chunk('IDAT', bytes);
  yield* chunk('IEND', new Uint8Array());
}

function bigEndian(value: number): Uint8Array {
  return Uint8Array.of(value >>> 24, value >>> 16, value >>> 8, value);
}

function chunk(type: string, data: Uint8Array): Uint8Array[] {
  const name = new TextEncoder().encode(type);
  return [bigEndian(data.length), name, data, bigEndian(crc32(data, crc32(name)))];
}

/** Each byte as its difference from the pixel to its left, which packs a dithered sky best of the five filters. */
async function* filtered(rows: Rows, rowBytes: number, pixelBytes: number): AsyncGenerator<Uint8Array<ArrayBuffer>> {
  const [row, left] = [0, 1].map(() => new Int32Array(Math.ceil(rowBytes / 4))) as [Int32Array, Int32Array];
  const [rowView, leftView] = [new Uint8Array(row.buffer, 0, rowBytes), new Uint8Array(left.buffer, 0, rowBytes)];
  for await (const block of inBlocks(rows, rowBytes * rowsPerBlock(rowBytes))) {
    const result = new Uint8Array(block.length + block.length / rowBytes);
    for (let from = 0, to = 0; from < block.length; from += rowBytes, to += rowBytes + 1) {
      rowView.set(block.subarray(from, from + rowBytes));
      leftView.set(rowView.subarray(0, -pixelBytes), pixelBytes);
      subtractBytes(row, left);
      result[to] = subFilter;
      result.set(rowView, to + 1);
    }
    yield result;
  }
}

/** Four bytes at a time, with no borrow from one to the next. */
function subtractBytes(from: Int32Array, taken: Int32Array): void {
  const tops = 0x80808080 | 0;
  for (let index = 0; index < from.length; index++) {
    const a = from[index] as number;
    const b = taken[index] as number;
    from[index] = ((a | tops) - (b & ~tops)) ^ ((a ^ ~b) & tops);
  }
}
