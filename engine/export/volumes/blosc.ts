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
/** An LZ4 match has at least 4 bytes. None starts in a block's last 12, or takes in its last 5. */
const [shortestMatch, lastMatchMargin, lastLiterals] = [4, 12, 5];

const scratch = new Uint8Array(4096);
const scratchView = new DataView(scratch.buffer);
/** Where each hash of four bytes was last seen in the plane. */
const seen = new Int16Array(256);

/** `planes` holds byte `b` of value `v` at `b × stride + v`. */
export function writeBlosc(out: ByteWriter, planes: Uint8Array, stride: number, count: number, size: number): void {
  const length = count * size;
  if (count >= shortestPlane) {
    let end = headerBytes;
    for (let plane = 0; plane < size; plane++) end = putPlane(planes, plane * stride, count, end);
    if (end < length) {
      scratch.set([2, 1, flags, size]);
      // The bytes in all, in a block and in the chunk, and where its one block starts.
      [length, length, end, headerBytes].forEach((value, at) => scratchView.setInt32(4 + 4 * at, value, true));
      out.int64(end).bytes(scratch.subarray(0, end));
      return;
    }
  }
  for (let plane = 0; plane < size; plane++) {
    for (let at = 0; at < count; at++) scratch[at * size + plane] = planes[plane * stride + at] as number;
  }
  out.int64(-length).bytes(scratch.subarray(0, length));
}

/** Its length and its bytes. One that LZ4 cannot shorten is left as it is, which Blosc tells by the length. */
function putPlane(planes: Uint8Array, first: number, count: number, start: number): number {
  const body = start + 4;
  const length = Math.min(putLz4(planes, first, first + count, body) - body, count);
  if (length === count) scratch.set(planes.subarray(first, first + count), body);
  scratchView.setInt32(start, length, true);
  return body + length;
}

function putLz4(source: Uint8Array, first: number, end: number, start: number): number {
  seen.fill(-1);
  let [out, literals, at] = [start, first, first];
  while (at <= end - lastMatchMargin) {
    const word = wordAt(source, at);
    const hash = Math.imul(word, 0x9e3779b1) >>> 24;
    const earlier = seen[hash] as number;
    seen[hash] = at;
    if (earlier < 0 || wordAt(source, earlier) !== word) {
      // Noise is passed over ever faster.
      at += 1 + ((at - literals) >> 4);
      continue;
    }
    let length = shortestMatch;
    while (at + length < end - lastLiterals && source[earlier + length] === source[at + length]) length++;
    out = putLiterals(source, literals, at, length - shortestMatch, out);
    scratchView.setUint16(out, at - earlier, true);
    out = putExcess(length - shortestMatch, out + 2);
    literals = at += length;
  }
  return putLiterals(source, literals, end, 0, out);
}

function wordAt(bytes: Uint8Array, at: number): number {
  const low = (bytes[at] as number) | ((bytes[at + 1] as number) << 8);
  return low | ((bytes[at + 2] as number) << 16) | ((bytes[at + 3] as number) << 24);
}

/** A sequence's token, and the bytes that go before its match. */
function putLiterals(source: Uint8Array, first: number, end: number, matchCode: number, start: number): number {
  scratch[start] = (Math.min(end - first, 15) << 4) | Math.min(matchCode, 15);
  let out = putExcess(end - first, start + 1);
  for (let at = first; at < end; at++) scratch[out++] = source[at] as number;
  return out;
}

/** What a token's four bits cannot hold of a length. */
function putExcess(length: number, start: number): number {
  let out = start;
  for (let left = length - 15; left >= 0; left -= 255) scratch[out++] = Math.min(left, 255);
  return out;
}
