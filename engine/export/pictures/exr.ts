/** OpenEXR as a stream of ZIP scan-line blocks of half floats, after _OpenEXR File Layout_. */
import { mapAhead } from '../ahead';
import { inBlocks, type Rows } from '../blocks';
import type { Chunks, Patch, Zlib } from '../format';

const blockRows = 16;
const blocksAtOnce = 16;
const zipCompression = 3;
/** In the order of their names, as the format wants: a pixel's, backward. */
const channels = ['A', 'B', 'G', 'R'];
const rec709 = [0.64, 0.33, 0.3, 0.6, 0.15, 0.06, 0.3127, 0.329];

const ints = (...values: number[]): number[] => [...new Uint8Array(Int32Array.from(values).buffer)];
const floats = (...values: number[]): number[] => [...new Uint8Array(Float32Array.from(values).buffer)];
const text = (value: string): number[] => [...new TextEncoder().encode(value), 0];

export class ExrWriter {
  private readonly header: number[];
  private readonly offsets: BigUint64Array<ArrayBuffer>;

  constructor(
    private readonly width: number,
    height: number,
  ) {
    this.header = headerOf(width, height);
    this.offsets = new BigUint64Array(Math.ceil(height / blockRows));
  }

  /** The table of where each block lies, which is known only after the last of them. */
  patches(): Patch[] {
    return [{ position: this.header.length, data: new Uint8Array(this.offsets.buffer) }];
  }

  /** From RGBA half floats, with premultiplied alpha. */
  async *chunks(rows: Rows, zlib: Zlib): Chunks {
    const head = Uint8Array.from([...this.header, ...new Uint8Array(this.offsets.byteLength)]);
    yield head;
    const blocks = mapAhead(inBlocks(rows, 8 * this.width * blockRows), blocksAtOnce, async (block) => {
      const bytes = predicted(block, this.width);
      const packed = await zlib.deflate(bytes);
      return packed.length < bytes.length ? packed : unpredicted(bytes);
    });
    let [index, offset] = [0, head.length];
    for await (const data of blocks) {
      yield Uint8Array.from(ints(index * blockRows, data.length));
      this.offsets[index++] = BigInt(offset);
      offset += 8 + data.length;
      yield data;
    }
  }
}

function headerOf(width: number, height: number): number[] {
  const attribute = (name: string, type: string, value: number[]): number[] => [
    ...text(name),
    ...text(type),
    ...ints(value.length),
    ...value,
  ];
  const window = ints(0, 0, width - 1, height - 1);
  const halfChannel = ints(1, 0, 1, 1);
  return [
    ...ints(20_000_630, 2),
    ...attribute('channels', 'chlist', [...channels.flatMap((name) => [...text(name), ...halfChannel]), 0]),
    ...attribute('chromaticities', 'chromaticities', floats(...rec709)),
    ...attribute('compression', 'compression', [zipCompression]),
    ...attribute('dataWindow', 'box2i', window),
    ...attribute('displayWindow', 'box2i', window),
    ...attribute('lineOrder', 'lineOrder', [0]),
    ...attribute('pixelAspectRatio', 'float', floats(1)),
    ...attribute('screenWindowCenter', 'v2f', floats(0, 0)),
    ...attribute('screenWindowWidth', 'float', floats(1)),
    0,
  ];
}

/**
 * The format takes values row by row, and within a row channel by channel. For zlib it wants all their low bytes and
 * then all their high ones, each as its difference from the one before.
 */
function predicted(block: Uint8Array<ArrayBuffer>, width: number): Uint8Array<ArrayBuffer> {
  const halves = new Uint16Array(block.buffer, block.byteOffset, block.length / 2);
  const count = halves.length;
  const bytes = new Uint8Array(2 * count);
  let next = 0;
  // The first high byte follows the last low one, which is that of the last pixel's red.
  let before = ((halves[count - 4] as number) << 8) | 128;
  for (let row = 0; row < count; row += 4 * width) {
    for (let place = 3; place >= 0; place--) {
      for (let at = row + place, end = row + 4 * width; at < end; at += 4) {
        const half = halves[at] as number;
        bytes[next] = half - before + 128;
        bytes[count + next++] = (half >> 8) - (before >> 8) + 128;
        before = half;
      }
    }
  }
  return bytes;
}

/** The values in the format's order again, for a block that zlib could not shorten. */
function unpredicted(bytes: Uint8Array): Uint8Array {
  const plain = new Uint8Array(bytes.length);
  const count = bytes.length / 2;
  let value = 128;
  bytes.forEach((step, at) => (plain[at < count ? 2 * at : 2 * (at - count) + 1] = value += step - 128));
  return plain;
}
