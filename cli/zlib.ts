import { availableParallelism } from 'node:os';
import { promisify } from 'node:util';
import { constants, deflate, deflateRaw } from 'node:zlib';
import { mapAhead } from '../engine/export/ahead';
import type { Zlib } from '../engine/export/format';

const threads = Math.min(Math.max(availableParallelism(), 4), 16);
// Node sizes its pool of threads when it first uses it.
process.env.UV_THREADPOOL_SIZE ??= String(threads);

/** On a PNG the default level saves a tenth more than 4 does, for four times the work. */
const levels = { block: 2, stream: 4 };
const chunkSize = 1 << 18;
const adlerModulus = 65_521;
/** Bytes after which Adler's sums must be reduced to stay within 31 bits. */
const adlerRun = 3800;

export const nodeZlib: Zlib = {
  deflate: (bytes) => promisify(deflate)(bytes, { level: levels.block, chunkSize }),

  /** Chunks are compressed apart and end on whole bytes, so that they can be joined, as pigz does. */
  async *deflateAll(chunks) {
    let checksum = 1;
    yield Uint8Array.of(0x78, 0x5e);
    yield* mapAhead(chunks, threads, (chunk) => {
      const packed = promisify(deflateRaw)(chunk, {
        level: levels.stream,
        chunkSize,
        finishFlush: constants.Z_SYNC_FLUSH,
      });
      checksum = adler32(chunk, checksum);
      return packed;
    });
    // An empty last block.
    yield Uint8Array.of(3, 0, checksum >>> 24, checksum >>> 16, checksum >>> 8, checksum);
  },
};

/** RFC 1950, section 8.2. Multiplying sums the bytes of a word, two to each half, with the weights that they need. */
function adler32(bytes: Uint8Array, earlier: number): number {
  const view = new DataView(bytes.buffer, bytes.byteOffset, bytes.length);
  let [low, high] = [earlier & 0xffff, earlier >>> 16];
  for (let start = 0; start < bytes.length; start += adlerRun) {
    const end = Math.min(start + adlerRun, bytes.length);
    let at = start;
    for (; at + 4 <= end; at += 4) {
      const word = view.getInt32(at, true);
      const even = word & 0xff00ff;
      const odd = (word >>> 8) & 0xff00ff;
      high = (high + 4 * low + ((Math.imul(even, 0x40002) + Math.imul(odd, 0x30001)) >>> 16)) | 0;
      low = (low + (Math.imul(even + odd, 0x10001) >>> 16)) | 0;
    }
    for (; at < end; at++) high += low += view.getUint8(at);
    low %= adlerModulus;
    high %= adlerModulus;
  }
  return (high << 16) | low;
}
