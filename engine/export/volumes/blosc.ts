/**
 * A leaf's values as OpenVDB compresses them by default: a Blosc 1 chunk of byte planes, each an LZ4 block. A volume
 * has up to a million leaves of a kilobyte or two, and zlib takes longer to start than this does to finish.
 */
import type { ByteWriter } from './byte-writer';

/** Blosc keeps the planes apart only if they are this long. A shorter leaf is stored as it is. */
const shortestPlane = 128;
const headerBytes = 20;
/** Byte shuffle, and LZ4. */
const flags = 0x01 | (1 << 5);

const chunk = new Uint8Array(4096);
const chunkView = new DataView(chunk.buffer);
/** The word that each hash was last seen at. */
const seen = new Int16Array(256);

/** The values of a leaf, with byte `b` of value `v` at `b × stride + v`. */
export class Planes {
  readonly bytes: Uint8Array;
  private readonly words: Int32Array;

  /** `size` is the bytes of a value. */
  constructor(
    private readonly size: number,
    private readonly stride: number,
  ) {
    this.bytes = new Uint8Array(size * stride);
    this.words = new Int32Array(this.bytes.buffer);
  }

  /** The first `count` values, after their length in bytes, which is negative if they are not compressed. */
  writeTo(out: ByteWriter, count: number): void {
    const { size, stride, bytes } = this;
    const length = count * size;
    const end = count >= shortestPlane ? this.compress(count) : Infinity;
    if (end < length) return void out.int64(end).bytes(chunk.subarray(0, end));
    for (let plane = 0; plane < size; plane++) {
      for (let at = 0; at < count; at++) chunk[at * size + plane] = bytes[plane * stride + at] as number;
    }
    out.int64(-length).bytes(chunk.subarray(0, length));
  }

  private compress(count: number): number {
    const { size, stride, bytes, words } = this;
    let end = headerBytes;
    for (let first = 0; first < size * stride; first += stride) {
      const body = end + 4;
      const length = Math.min(putLz4(words, first >> 2, count, body) - body, count);
      // Blosc tells by its length that a plane is left as it is.
      if (length === count) chunk.set(bytes.subarray(first, first + count), body);
      chunkView.setInt32(end, length, true);
      end = body + length;
    }
    chunk.set([2, 1, flags, size]);
    // The bytes in all, in a block and in the chunk, and where its one block starts.
    [count * size, count * size, end, headerBytes].forEach((value, at) => chunkView.setInt32(4 + 4 * at, value, true));
    return end;
  }
}

/** It matches only whole words, which is several times as fast and loses little, since a leaf's rows are two words. */
function putLz4(words: Int32Array, first: number, bytes: number, start: number): number {
  // No match may start in a block's last 12 bytes, or take in its last 5.
  const lastStart = first + ((bytes - 12) >> 2);
  const matchEnd = first + ((bytes - 5) >> 2);
  const table = seen.fill(-1);
  let out = start;
  let literals = first;
  for (let at = first; at <= lastStart;) {
    const word = words[at] as number;
    const hash = Math.imul(word, 0x9e3779b1) >>> 24;
    const earlier = table[hash] as number;
    table[hash] = at++;
    if (earlier < 0 || words[earlier] !== word) continue;
    const matchStart = at - 1;
    const back = matchStart - earlier;
    while (at < matchEnd && words[at - back] === words[at]) at++;
    const matchCode = 4 * (at - matchStart - 1);
    out = putLiterals(words, literals, 4 * (matchStart - literals), matchCode, out);
    chunkView.setUint16(out, 4 * back, true);
    out = putExcess(matchCode, out + 2);
    literals = at;
  }
  return putLiterals(words, literals, bytes - 4 * (literals - first), 0, out);
}

/** A sequence's token, and the bytes that go before its match. */
function putLiterals(words: Int32Array, first: number, bytes: number, matchCode: number, start: number): number {
  chunk[start] = (Math.min(bytes, 15) << 4) | Math.min(matchCode, 15);
  const out = putExcess(bytes, start + 1);
  const view = chunkView;
  for (let at = 0; at < bytes; at += 4) view.setInt32(out + at, words[first + (at >> 2)] as number, true);
  return out + bytes;
}

/** What a token's four bits cannot hold of a length. */
function putExcess(length: number, start: number): number {
  let out = start;
  for (let left = length - 15; left >= 0; left -= 255) chunk[out++] = Math.min(left, 255);
  return out;
}
