/** From the bytes of a PNG file to a base image. Values are taken as they are stored: they are data, not colours. */
import { decode, hasPngSignature, type DecodedPng } from 'fast-png';
import { Unzlib } from 'fflate';
import { hashWords } from '../fingerprint';
import { highestResolution } from '../flow';
import { limits } from '../limits';
import { imageWhite, resample, type FlowImage, type RowReader } from '../paint/image';
import type { ProblemCode } from '../problem';
import { Recent } from '../recent';
import { messageOf } from '../wording';

/** `fault` follows the name of the file in a sentence. */
export type ImageReading = { image: FlowImage } | { image?: undefined; code: ProblemCode; fault: string };

const signatureBytes = 8;
const headerBytes = 33;
/** Length, type and checksum. */
const chunkOverhead = 12;
const neededChunks = ['IHDR', 'PLTE', 'tRNS', 'IDAT', 'IEND'];
/** The most that one call to the inflater can make of this is 16 MiB. */
const inflateStep = 2 ** 14;

const images = new Recent<FlowImage>(3 * 4 * highestResolution ** 2, ({ texels }) => texels.length);

export function readPng(bytes: Uint8Array): ImageReading {
  if (bytes.length < headerBytes || !hasPngSignature(bytes)) {
    const pointer = String.fromCharCode(...bytes.subarray(0, headerBytes)).startsWith('version https://git-lfs');
    const fault = pointer ? 'is a Git LFS pointer, not the image. Run "git lfs pull".' : 'is not a PNG file.';
    return { code: 'bad-image', fault };
  }
  const header = new DataView(bytes.buffer, bytes.byteOffset + 16, 13);
  const [width, height] = [header.getUint32(0), header.getUint32(4)];
  if (Math.max(width, height) > limits.imageSide) {
    return { code: 'limit', fault: `is ${width} × ${height} pixels. The limit is ${limits.imageSide} on a side.` };
  }
  const depth = header.getUint8(8);
  if (depth < 8 && header.getUint8(12) !== 0) {
    // fast-png 8 reads these as if they had a byte to each pixel.
    return { code: 'bad-image', fault: `is interlaced and ${depth}-bit. Save it as 8-bit, or without interlacing.` };
  }
  try {
    if (width * height === 0) throw new Error('It has no pixels');
    const pixels = pixelChunks(bytes);
    const words = new Uint32Array(pixels.buffer, 0, Math.ceil(pixels.length / 4));
    const fingerprint = hashWords(words, 0, words.length, 0).toString(36);
    const image = images.get(fingerprint) ?? imageOf(pixels, fingerprint);
    return { image: images.set(fingerprint, image) };
  } catch (error) {
    return { code: 'bad-image', fault: `is damaged: ${messageOf(error).replace(/[.:]?$/, '.')}` };
  }

  function imageOf(pixels: Uint8Array, fingerprint: string): FlowImage {
    // Four channels, and a filter byte for each row of each interlacing pass.
    checkInflatedSize(pixels, (width * Math.ceil(depth / 2) + 2) * height + 8);
    const png = decode(pixels, { checkCrc: true });
    const size: [number, number] = [Math.min(width, highestResolution), Math.min(height, highestResolution)];
    return { width: size[0], height: size[1], texels: resample(rowsOf(png), [width, height], size), fingerprint };
  }
}

function* chunksOf(bytes: Uint8Array): Generator<[type: string, chunk: Uint8Array]> {
  const view = new DataView(bytes.buffer, bytes.byteOffset, bytes.length);
  for (let at = signatureBytes, type = ''; type !== 'IEND';) {
    const end = at + chunkOverhead + (at + chunkOverhead <= bytes.length ? view.getUint32(at) : 0);
    if (end > bytes.length) throw new Error('It ends too early');
    type = String.fromCharCode(...bytes.subarray(at + 4, at + 8));
    if ((type === 'IHDR') !== (at === signatureBytes)) throw new Error('Its header is out of place');
    yield [type, bytes.subarray(at, end)];
    at = end;
  }
}

/** The file without its profiles, notes and dates, in a buffer of whole words. */
function pixelChunks(bytes: Uint8Array): Uint8Array {
  const kept = new Uint8Array(4 * Math.ceil(bytes.length / 4));
  kept.set(bytes.subarray(0, signatureBytes));
  let length = signatureBytes;
  for (const [type, chunk] of chunksOf(bytes)) {
    if (!neededChunks.includes(type)) continue;
    kept.set(chunk, length);
    length += chunk.length;
  }
  return kept.subarray(0, length);
}

/** The decoder keeps all that the data inflates to, whatever the header says, so a small file could fill the memory. */
function checkInflatedSize(bytes: Uint8Array, most: number): void {
  let size = 0;
  const inflater = new Unzlib((part) => (size += part.length));
  for (const [type, chunk] of chunksOf(bytes)) {
    if (type !== 'IDAT') continue;
    const data = chunk.subarray(8, -4);
    for (let at = 0; at < data.length; at += inflateStep) {
      inflater.push(data.subarray(at, at + inflateStep));
      if (size > most) throw new Error('It holds more data than its size calls for');
    }
  }
}

/** Rows from the south, which is the bottom of the picture. */
function rowsOf({ width, height, depth, channels, data, palette, transparency }: DecodedPng): RowReader {
  const isPacked = depth < 8;
  const stride = isPacked ? Math.ceil((width * depth) / 8) : width * channels;
  const white = 2 ** depth - 1;
  const scale = imageWhite / white;
  const isColor = channels >= 3;
  return (row, rgba) => {
    const start = (height - 1 - row) * stride;
    for (let x = 0, out = 0; x < width; x++, out += 4) {
      const at = start + x * channels;
      const bit = x * depth;
      const first = isPacked ? ((data[start + (bit >> 3)] ?? 0) >> (8 - depth - (bit & 7))) & white : (data[at] ?? 0);
      // A true-colour file may carry a palette too, as a mere suggestion.
      if (palette && !isColor) {
        const entry = palette[first];
        if (!entry) throw new Error('A pixel is not in its palette');
        for (let c = 0; c < 4; c++) rgba[out + c] = ((entry[c] ?? 255) * imageWhite) / 255;
        continue;
      }
      const green = isColor ? (data[at + 1] ?? 0) : first;
      const blue = isColor ? (data[at + 2] ?? 0) : first;
      const isClear =
        transparency?.[0] === first && (!isColor || (transparency[1] === green && transparency[2] === blue));
      rgba[out] = first * scale;
      rgba[out + 1] = green * scale;
      rgba[out + 2] = blue * scale;
      rgba[out + 3] = channels % 2 === 0 ? (data[at + channels - 1] ?? 0) * scale : isClear ? 0 : imageWhite;
    }
  };
}
