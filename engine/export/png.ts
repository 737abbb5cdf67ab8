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
const upFilter = 2;

export async function* pngChunks(layout: PngLayout, rows: Rows, zlib: Zlib): Chunks {
  const { width, height, channels, depth, isData } = layout;
  yield Uint8Array.from(signature);
  yield* chunk('IHDR', Uint8Array.of(...bigEndian(width), ...bigEndian(height), depth, colorTypes[channels], 0, 0, 0));
  if (!isData) yield* chunk('sRGB', Uint8Array.of(0));
  const packed = zlib.deflateAll(filtered(rows, (width * channels * depth) / 8));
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

/** Each row as its difference from the one above. Skies change slowly, and four bytes are subtracted at a time. */
async function* filtered(rows: Rows, rowBytes: number): AsyncGenerator<Uint8Array<ArrayBuffer>> {
  const words = Math.ceil(rowBytes / 4);
  let [row, above] = [new Int32Array(words), new Int32Array(words)];
  for await (const block of inBlocks(rows, rowBytes * rowsPerBlock(rowBytes))) {
    const count = block.length / rowBytes;
    const result = new Uint8Array(block.length + count);
    for (let index = 0; index < count; index++) {
      new Uint8Array(row.buffer).set(block.subarray(index * rowBytes, (index + 1) * rowBytes));
      subtractBytes(row, above);
      result[index * (rowBytes + 1)] = upFilter;
      result.set(new Uint8Array(above.buffer, 0, rowBytes), index * (rowBytes + 1) + 1);
      [row, above] = [above, row];
    }
    yield result;
  }
}

/** Replaces each byte of `taken` with that of `from` less itself. No borrow passes between bytes. */
function subtractBytes(from: Int32Array, taken: Int32Array): void {
  const tops = 0x80808080 | 0;
  for (let index = 0; index < from.length; index++) {
    const a = from[index] as number;
    const b = taken[index] as number;
    taken[index] = ((a | tops) - (b & ~tops)) ^ ((a ^ ~b) & tops);
  }
}
