import assert from 'node:assert/strict';
import { writeFileSync } from 'node:fs';
import * as fc from 'fast-check';
import { nodeZlib } from '../../cli/zlib';
import type { Chunks } from '../../engine/export/format';
import { parseOptions } from '../../engine/export/options';
import { voxelOrder } from '../../engine/export/volumes/cubes';
import { vdbParts } from '../../engine/export/volumes/vdb-file';
import { vdbChunks, vdbGrids } from '../../engine/export/volumes/vdb-format';
import { NodeEncoder, type VdbGrid } from '../../engine/export/volumes/vdb-node';
import { volumeOf, type Volume } from '../../engine/export/volumes/volume';
import { volumeOptions } from '../../engine/export/volumes/volume-options';
import type { Vec3 } from '../../schemas/field';
import { CliFolder } from './cli-folder';
import { plainScene } from './fixtures';
import { gpuTest } from './harness';
import { assertBetween } from './measure';
import { readVdbs } from './read-vdb';

async function plainVolume(): Promise<Volume> {
  const scene = await plainScene({ lighting: { glow: { intensity: 0.1 } } });
  const options = parseOptions(volumeOptions, { resolution: '24' });
  return volumeOf({ scene, asset: { kind: 'scene', value: scene }, options, name: 'a.vdb', time: 0 }, 0);
}

async function joined(chunks: Chunks): Promise<Buffer> {
  const all = [];
  for await (const chunk of chunks) all.push(chunk);
  return Buffer.concat(all);
}

/** Half floats from 0.5 to 1, and 0: runs of every length, patterns that repeat, and noise. */
const half = fc.oneof(
  { arbitrary: fc.constant(0), weight: 1 },
  { arbitrary: fc.integer({ min: 0x3800, max: 0x3bff }), weight: 4 },
);
const stretch = fc.tuple(
  fc.array(half, { minLength: 1, maxLength: 400, size: 'max' }),
  fc.integer({ min: 1, max: 600 }),
);
const shortStretch = fc.tuple(fc.array(half, { minLength: 1, maxLength: 4 }), fc.integer({ min: 1, max: 400 }));
const brick = fc.record({
  origin: fc.tuple(...[0, 1, 2].map(() => fc.integer({ min: -70, max: 70 }).map((node) => 128 * node))),
  voxels: fc.array(fc.oneof(stretch, shortStretch), { minLength: 1 }).map((stretches) => {
    const halves = stretches.flatMap(([pattern, times]) =>
      Array<number[]>(Math.min(times, Math.ceil(2048 / pattern.length)))
        .fill(pattern)
        .flat(),
    );
    return Uint16Array.from({ length: 2048 }, (_, at) => halves[at] ?? 0);
  }),
});

describe('VDB files', () => {
  const folder = new CliFolder();

  it('give OpenVDB every value of any leaves, anywhere in its tree', async () => {
    const bricks = (await fc.sample(brick, { seed: 9, numRuns: 60 }))
      .map(({ origin, voxels }, at) => ({
        origin: origin as Vec3,
        index: origin.map((first, axis) => first + 8 * ((at >> axis) & 15)) as Vec3,
        voxels,
      }))
      .sort((a, b) => voxelOrder(a.origin, b.origin));
    const nodes = bricks.flatMap((each) =>
      vdbGrids.map((grid) => {
        const encoder = new NodeEncoder(grid, each.origin);
        encoder.add(each);
        return encoder.finish();
      }),
    );
    const parts = [
      ...vdbParts(
        vdbGrids,
        nodes.filter(({ activeVoxels }) => activeVoxels > 0),
        await plainVolume(),
      ),
    ];
    writeFileSync(
      folder.path('a.vdb'),
      Buffer.concat(parts.map((part) => (part instanceof Uint8Array ? part : (part.values as Uint8Array)))),
    );

    const [file] = readVdbs(folder.path('a.vdb'));
    for (const [firstChannel, { name, channels }] of vdbGrids.entries()) {
      const expected = bricks.flatMap(({ index: [x, y, z], voxels }) =>
        Array.from({ length: 512 }, (_, at) => {
          const values = [...voxels.subarray(4 * at + firstChannel).subarray(0, channels)].map(
            (bits) => bits && (bits - 0x3400) / 2048,
          );
          return values.some(Boolean) ? [`${[x + (at >> 6), y + ((at >> 3) & 7), z + (at & 7)]} ${values}`] : [];
        }).flat(),
      );
      const { voxels, activeBox, metadata } = file[name as keyof typeof file];
      assert.deepEqual(voxels.map(({ index, value }) => `${index} ${value}`).sort(), expected.sort());
      assert.deepEqual(
        [metadata.file_bbox_min, metadata.file_bbox_max, metadata.file_voxel_count],
        [...activeBox, expected.length],
      );
    }
  });

  it('hold an even leaf in a tenth of its size', () => {
    const encoder = new NodeEncoder(vdbGrids[0] as VdbGrid, [0, 0, 0]);
    encoder.add({ index: [0, 0, 0], voxels: new Uint16Array(2048).fill(0x3bc0) });
    assertBetween(encoder.finish().valueBytes, 64, 0.1 * 4 * 512, 'Its bytes');
  });

  gpuTest('are the same when their values do not fit in memory', async (gpu) => {
    const volume = await plainVolume();
    const context = { ...gpu, zlib: nodeZlib, signal: new AbortController().signal, progress: () => undefined };
    const kept = await joined(vdbChunks(volume, context));
    assert.deepEqual(await joined(vdbChunks(volume, context, 0)), kept);
  });
});
