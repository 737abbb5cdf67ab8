/** A Radiance picture as a stream: Ward's RGBE pixels, in run-length coded scan lines. */
import { inBlocks, rowsPerBlock, type Rows } from '../blocks';
import type { Chunks } from '../format';

/** Narrower pictures cannot be run-length coded. */
const narrowest = 8;
const shortestRun = 4;

/** From RGBA floats. Alpha is dropped. */
export async function* hdrChunks(width: number, height: number, rows: Rows): Chunks {
  yield new TextEncoder().encode(`#?RADIANCE\nFORMAT=32-bit_rle_rgbe\n\n-Y ${height} +X ${width}\n`);
  for await (const block of inBlocks(rows, 16 * width * rowsPerBlock(16 * width))) {
    const pixels = rgbeOf(block);
    yield width < narrowest ? pixels : runLengthCoded(pixels, width);
  }
}

/** By a float's biased exponent, the factor that brings it to 128–256. */
const scales = Float64Array.from({ length: 256 }, (_, exponent) => 2 ** (134 - exponent));

function rgbeOf({ buffer, byteOffset, length }: Uint8Array<ArrayBuffer>): Uint8Array {
  const floats = new Float32Array(buffer, byteOffset, length / 4);
  const bits = new Int32Array(buffer, byteOffset, length / 4);
  const pixels = new Uint8Array(floats.length);
  for (let at = 0; at < floats.length; at += 4) {
    // Positive floats are in the order of their bits.
    const exponent = Math.max(bits[at] as number, bits[at + 1] as number, bits[at + 2] as number) >> 23;
    if (exponent <= 0 || exponent > 253) continue;
    const scale = scales[exponent] as number;
    for (let channel = at; channel < at + 3; channel++)
      pixels[channel] = Math.max(floats[channel] as number, 0) * scale;
    pixels[at + 3] = exponent + 2;
  }
  return pixels;
}

function runLengthCoded(pixels: Uint8Array, width: number): Uint8Array {
  const coded = new Uint8Array(2 * pixels.length);
  let length = 0;
  for (let row = 0; row < pixels.length; row += 4 * width) {
    coded.set([2, 2, width >> 8, width], length);
    length += 4;
    for (let channel = 0; channel < 4; channel++) length = codeChannel(pixels, row + channel, width, coded, length);
  }
  return coded.slice(0, length);
}

/** Appends every fourth byte from `first`, and returns the new length. A count over 128 marks a run. */
function codeChannel(pixels: Uint8Array, first: number, width: number, coded: Uint8Array, start: number): number {
  let length = start;
  let countAt = -1;
  for (let x = 0; x < width;) {
    const value = pixels[first + 4 * x] as number;
    let run = 1;
    while (run < 127 && x + run < width && pixels[first + 4 * (x + run)] === value) run++;
    if (run >= shortestRun) {
      coded[length++] = 128 + run;
      countAt = -1;
      x += run;
    } else {
      if (countAt < 0 || coded[countAt] === 128) countAt = length++;
      coded[countAt] = (coded[countAt] as number) + 1;
      x++;
    }
    coded[length++] = value;
  }
  return length;
}
