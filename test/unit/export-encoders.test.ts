import assert from 'node:assert/strict';
import { mkdtempSync, readFileSync, rmSync, statSync } from 'node:fs';
import { tmpdir } from 'node:os';
import path from 'node:path';
import { buffer } from 'node:stream/consumers';
import { inflateSync } from 'node:zlib';
import * as fc from 'fast-check';
import { decode } from 'fast-png';
import { DiskFolder } from '../../cli/write-whole';
import { nodeZlib } from '../../cli/zlib';
import { inBlocks } from '../../engine/export/blocks';
import { ExrWriter } from '../../engine/export/pictures/exr';
import { hdrChunks } from '../../engine/export/pictures/hdr';
import { pngChunks } from '../../engine/export/png';
import { streamZlib } from '../../engine/export/stream-zlib';
import { readPicture } from '../launch/read-picture';

const seeded = { seed: 9, numRuns: 30 };
const noise = (length: number): number[] => Array.from({ length }, (_, at) => ((at * at * 7919) % 65_521) / 65_521);

/** The same bytes in pieces that begin and end anywhere. */
function cutUp(bytes: Uint8Array<ArrayBuffer>, length: number): Uint8Array<ArrayBuffer>[] {
  return Array.from({ length: Math.ceil(bytes.length / length) }, (_, at) =>
    bytes.slice(at * length, (at + 1) * length),
  );
}

describe('the picture encoders', () => {
  let folder: string;
  before(() => (folder = mkdtempSync(path.join(tmpdir(), 'stormwright-encoders-'))));
  after(() => rmSync(folder, { recursive: true }));

  for (const [name, zlib] of Object.entries({ Node: nodeZlib, 'the browser': streamZlib })) {
    it(`join any chunks into one stream with the zlib of ${name}`, async () => {
      const bytes = Uint8Array.from(noise(300_000), (value, at) => (at % 9000 < 6000 ? 255 : 256 * value));
      assert.deepEqual(inflateSync(await buffer(zlib.deflateAll(inBlocks([bytes], 70_001)))), Buffer.from(bytes));
      assert.deepEqual(inflateSync(await zlib.deflate(bytes)), Buffer.from(bytes));
    });
  }

  it('write a PNG of any layout, from rows in any pieces', () =>
    fc.assert(
      fc.property(
        fc.record({
          width: fc.integer({ min: 1, max: 19 }),
          height: fc.integer({ min: 1, max: 9 }),
          channels: fc.constantFrom(1, 2, 3, 4),
          depth: fc.constantFrom(8, 16),
        }),
        fc.integer({ min: 1, max: 99 }),
        async (layout, pieceLength) => {
          const { width, height, channels, depth } = layout;
          const samples = noise(width * height * channels).map((value) => Math.floor(value * 2 ** depth));
          const bytes = Uint8Array.from(depth === 8 ? samples : samples.flatMap((value) => [value >> 8, value]));
          const png = await buffer(pngChunks(layout, cutUp(bytes, pieceLength), nodeZlib));
          const read = decode(png, { checkCrc: true });
          assert.deepEqual(
            [read.width, read.height, read.channels, ...read.data],
            [width, height, channels, ...samples],
          );
        },
      ),
      seeded,
    ));

  it('write a PNG of several blocks that OpenImageIO reads', async () => {
    const bytes = Uint8Array.from(noise(4 * 400 * 340), (value) => 256 * value);
    const layout = { width: 400, height: 340, channels: 4, depth: 8 } as const;
    await new DiskFolder(folder).write('a.png', pngChunks(layout, cutUp(bytes, 1600 * 7), nodeZlib));
    const { values } = readPicture(path.join(folder, 'a.png'));
    assert.deepEqual(
      Uint8Array.from(values, (value) => Math.round(255 * value)),
      bytes,
    );
  });

  it('write an EXR that OpenImageIO reads exactly, with a true table of its blocks', async () => {
    const [width, height] = [21, 37];
    // Every kind of finite half float, in rows that deflate cannot shorten and then rows that it can.
    const halves = Uint16Array.from(noise(4 * width * height), (value, at) =>
      at < 64 * width ? value * 0x7c00 : 0x3c00 + (at % 4),
    );
    const exr = new ExrWriter(width, height);
    const disk = new DiskFolder(folder);
    const chunks = exr.chunks(cutUp(new Uint8Array(halves.buffer), 8 * width * 5), nodeZlib);
    await disk.commit([{ name: 'a.exr', staged: await disk.stage('a.exr', chunks, () => exr.patches()) }]);
    const valueOf = (half: number): number =>
      half < 1024 ? half / 2 ** 24 : (1024 + (half % 1024)) * 2 ** ((half >> 10) - 25);
    const { values, ...layout } = readPicture(path.join(folder, 'a.exr'));
    assert.deepEqual(layout, { width, height, channels: 4 });
    halves.forEach((half, at) => assert.ok(Math.abs((values[at] ?? NaN) - valueOf(half)) < 2e-9, `Value ${at}`));
    // Readers mend a table of zeros in silence.
    const file = readFileSync(path.join(folder, 'a.exr'));
    const table = exr.patches()[0]?.position ?? NaN;
    const rows = [0, 1, 2].map((block) => file.readInt32LE(Number(file.readBigUInt64LE(table + 8 * block))));
    assert.deepEqual(rows, [0, 16, 32]);
  });

  for (const width of [4, 400]) {
    it(`write an HDR ${width} wide that OpenImageIO reads, from night to the sun`, async () => {
      const floats = Float32Array.from(noise(4 * width * 3), (value, at) =>
        at % 1600 > 900 ? 0.25 : 2 ** (30 * value - 15),
      );
      floats.fill(0, 0, 4);
      const file = path.join(folder, 'a.hdr');
      await new DiskFolder(folder).write('a.hdr', hdrChunks(width, 3, [new Uint8Array(floats.buffer)]));
      const { values } = readPicture(file);
      assert.equal(values.length, 3 * width * 3);
      values.forEach((value, at) => {
        const pixel = floats.subarray(4 * Math.floor(at / 3)).slice(0, 3);
        assert.ok(Math.abs(value - (pixel[at % 3] ?? NaN)) <= Math.max(...pixel) / 128, `Value ${at}`);
      });
      if (width > 8) assert.ok(statSync(file).size < 0.7 * 4 * width * 3);
    });
  }
});
