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
      const packed = promisify(deflateRaw)(chunk, { level: levels.stream, chunkSize, finishFlush: constants.Z_SYNC_FLUSH });
      checksum = adler32(chunk, checksum);
      return packed;
    });
    // An empty last block.
    yield Uint8Array.of(3, 0, checksum >>> 24, checksum >>> 16, checksum >>> 8, checksum);
  },
};

/** RFC 1950, section 8.2. */
function adler32(bytes: Uint8Array, earlier: number): number {
  let [low, high] = [earlier & 0xffff, earlier >>> 16];
  for (let start = 0; start < bytes.length; start += adlerRun) {
    const end = Math.min(start + adlerRun, bytes.length);
    for (let index = start; index < end; index++) {
      low = (low + (bytes[index] as number)) | 0;
      high = (high + low) | 0;
    }
    low %= adlerModulus;
    high %= adlerModulus;
  }
  return (high << 16) | low;
}
