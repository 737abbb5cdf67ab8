import assert from 'node:assert/strict';
import { crc32, deflateSync } from 'node:zlib';
import { encode, type ImageData } from 'fast-png';
import * as fc from 'fast-check';
import { FlowPainter, isPainted } from '../../schemas/paint/flow';
import { assertClose } from './close-to';
import { flowFile, loadFlow, onlyProblem, presetIn } from './memory-assets';

const withImage = (bytes: Uint8Array | string, strokes: object[] = []) =>
  loadFlow(
    `{ "resolution": 32, "layers": { "upper": {\n"image": "wind.png", "strokes": ${JSON.stringify(strokes)} } } }`,
    { '/wind.png': bytes },
  );

/** The texels at these columns and rows of the 32 × 32 layer, on a scale of 255. */
async function texels(bytes: Uint8Array, places: number[][], strokes?: object[]): Promise<number[]> {
  const layer = presetIn(await withImage(bytes, strokes)).flow.layers.upper;
  assert.ok(isPainted(layer));
  const all = new FlowPainter().paint(layer, 32).texels;
  return places.flatMap(([x = 0, y = 0]) =>
    [...all.subarray(4 * (32 * y + x), 4 * (32 * y + x + 1))].map((value) => 255 * value),
  );
}

/** A file put together by hand, for what the encoder will not write. */
function png(
  [width = 0, height = 0, depth = 8, type = 6, interlaced = 0]: number[],
  data: number[] | Uint8Array,
  chunks: Record<string, number[]> = {},
): Uint8Array {
  const word = (value: number): number[] => [24, 16, 8, 0].map((shift) => (value >>> shift) & 255);
  const all = {
    IHDR: [...word(width), ...word(height), depth, type, 0, 0, interlaced],
    ...chunks,
    IDAT: deflateSync(new Uint8Array(data)),
    IEND: [],
  };
  const written = Object.entries(all).flatMap(([name, body]) => {
    const named = Buffer.from([...Buffer.from(name), ...body]);
    return [...word(body.length), ...named, ...word(crc32(named))];
  });
  return new Uint8Array([137, 80, 78, 71, 13, 10, 26, 10, ...written]);
}

describe('base images', () => {
  const corners = [
    [0, 31],
    [31, 31],
    [0, 0],
    [31, 0],
  ];
  const rgba = [255, 0, 51, 255, 0, 255, 102, 204, 51, 51, 51, 153, 204, 102, 0, 51];
  const rgb = rgba.filter((_, index) => index % 4 < 3);
  const opaque = rgba.map((value, index) => (index % 4 === 3 ? 255 : value));
  const greys = (alphas: number[]) =>
    [0, 85, 170, 255].flatMap((grey, index) => [grey, grey, grey, alphas[index] ?? 255]);
  const square = (data: ImageData['data'], more: Partial<ImageData> = {}, interlace?: 'Adam7') =>
    encode({ width: 2, height: 2, data, ...more }, { interlace });
  const deep = new Uint16Array(rgba.map((value) => 257 * value));

  for (const [name, bytes, expected] of [
    ['8-bit RGBA', square(new Uint8Array(rgba)), rgba],
    ['16-bit RGBA', square(deep, { depth: 16 }), rgba],
    ['interlaced', png([2, 2, 8, 6, 1], [0, ...rgba.slice(0, 4), 0, ...rgba.slice(4, 8), 0, ...rgba.slice(8)]), rgba],
    ['RGB', square(new Uint8Array(rgb), { channels: 3 }), opaque],
    [
      'grey with alpha',
      square(new Uint8Array([0, 255, 85, 51, 170, 255, 255, 102]), { channels: 2 }),
      greys([255, 51, 255, 102]),
    ],
    ['2-bit grey', png([2, 2, 2, 0], [0, 0b0001_0000, 0, 0b1011_0000]), greys([])],
    [
      'grey with a clear value',
      png([2, 2, 8, 0], [0, 0, 85, 0, 170, 255], { tRNS: [0, 85] }),
      greys([]).toSpliced(4, 4, 127.5, 127.5, 127.5, 0),
    ],
    ['4-bit palette', png([2, 2, 4, 3], [0, 0x01, 0, 0x23], { PLTE: rgb, tRNS: [255, 204, 153, 51] }), rgba],
    [
      'with a colour profile',
      png([2, 2, 8, 2], [0, ...rgb.slice(0, 6), 0, ...rgb.slice(6)], { iCCP: [1, 2, 3] }),
      opaque,
    ],
  ] as const) {
    it(`reads ${name}, with its top row in the north`, async () => {
      assertClose(await texels(bytes, corners), [...expected], 0.01);
    });
  }

  it('averages a large image, and stretches one that is not square', async () => {
    const stripes = new Uint8Array(4096).map((_, x) => (x < 2048 ? 255 * (x % 2) : 51));
    const bytes = encode({ width: 4096, height: 1, channels: 1, data: stripes });
    assertClose(
      await texels(bytes, [
        [3, 0],
        [20, 31],
      ]),
      [127.5, 127.5, 127.5, 255, 51, 51, 51, 255],
      0.01,
    );
  });

  it('keeps the colour of clear pixels out of the wind beside them', async () => {
    const bytes = encode({ width: 2, height: 1, data: new Uint8Array([255, 128, 128, 255, 0, 0, 0, 0]) });
    // Column 15 has its centre 15/32 of the way from one pixel to the other.
    assertClose(await texels(bytes, [[15, 0]]), [255, 128, 128, (255 * 17) / 32], 0.01);
  });

  it('lies under the strokes', async () => {
    const erase = { mode: 'erase', opacity: 0.5, radius: 0.2, points: [[0, 1]] };
    assertClose(
      await texels(square(new Uint8Array(rgba)), corners.slice(0, 1), [erase]),
      [191.25, 63.75, 89.25, 127.5],
      0.01,
    );
  });

  const sound = square(new Uint8Array(rgba));
  for (const [name, bytes, code, message] of [
    ['an empty file', '', 'bad-image', /not a PNG/],
    ['a JPEG', new Uint8Array(99).fill(0xff), 'bad-image', /not a PNG/],
    ['a Git LFS pointer', 'version https://git-lfs.github.com/spec/v1\noid sha256:0', 'bad-image', /git lfs pull/],
    ['a file cut short', sound.subarray(0, -20), 'bad-image', /ends too early/],
    ['missing rows', png([2, 2, 8, 0], [0, 1, 2]), 'bad-image', /damaged/],
    ['more data than pixels', png([2, 2], new Uint8Array(2 ** 22)), 'bad-image', /more data/],
    ['a size past the limit', png([8193, 2], []), 'limit', /8193 × 2 pixels.*8192/],
    ['interlacing under 8 bits', png([1, 1, 1, 0, 1], [0, 0]), 'bad-image', /Save it as 8-bit/],
  ] as const) {
    it(`reports ${name} on the line of the reference`, async () => {
      const { file, line } = onlyProblem(await withImage(bytes), code, message);
      assert.deepEqual([file, line], [flowFile, 2]);
    });
  }

  it('reports a file that is missing, of another kind or in another case, and watches for it', async () => {
    const named = (image: string) => loadFlow({ layers: { lower: { image } } }, { '/wind.png': sound });
    onlyProblem(await named('gone.png'), 'missing-reference', /no file "gone.png"/);
    onlyProblem(await named('wind.jpg'), 'wrong-kind', /\*\.png/);
    onlyProblem(await named('Wind.png'), 'reference-case', /"wind.png"/);
    assert.deepEqual((await named('gone.png')).dependencies, [flowFile, '/gone.png']);
  });

  it('reports any changed byte of the pixels', async () => {
    const property = fc.property(fc.nat(sound.length - 1), fc.integer({ min: 1, max: 255 }), async (at, bits) => {
      assert.equal((await withImage(sound.with(at, (sound[at] ?? 0) ^ bits))).scene, undefined);
    });
    await fc.assert(property, { seed: 6, numRuns: 200 });
  });
});
