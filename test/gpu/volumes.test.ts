import assert from 'node:assert/strict';
import { writeFileSync } from 'node:fs';
import { subtract } from '../../engine/runtime/vector';
import type { Vec3 } from '../../schemas/field';
import { oiiotool } from '../../scripts/setup/readers.mjs';
import { CliFolder } from './cli-folder';
import { exportVolume } from './export-volume';
import { plainScene, plainSetting, shippedPreset, stormsScene, type Placed } from './fixtures';
import { gpuTest, inTurn } from './harness';
import { aimed, opacity } from './look';
import { assertAbove, assertBelow, assertBetween, assertNear, average } from './measure';
import { readKtx2 } from './read-ktx2.mjs';
import { centerOf, massOf, readVdbs } from './read-vdb';

/** Thin enough to see through, with a plume to the north-east and an orange glow west of its axis. */
const lopsided: Placed = {
  position: [20_000, -7000],
  changes: [
    {
      shape: { windDegrees: 60 },
      anvil: { strength: 1 },
      density: { amount: 0.0002 },
      structure: { anvilPlume: { strength: 1, length: 2, spread: 2 } },
      lighting: { glow: { intensity: 0.1, color: [1, 0.5, 0], center: [-0.4, 0, 0.3], extent: [0.1, 0.1, 0.05] } },
    },
  ],
};

function assertAt(actual: Vec3, expected: Vec3, metres: number, what: string): void {
  assertBelow(
    Math.hypot(...subtract(actual, expected)),
    metres,
    `The distance of ${what}, ${actual}, from ${expected}`,
  );
}

/** The sum of the amounts in each of 40 × 40 columns. */
function sums(entries: [column: number, amount: number][]): number[] {
  const totals = Array<number>(40 * 40).fill(0);
  for (const [column, amount] of entries) totals[column] = (totals[column] ?? 0) + amount;
  return totals;
}

describe('volumes', () => {
  const folder = new CliFolder();
  const sidecarOf = (name: string) => JSON.parse(folder.read(`${name}.json`).toString());

  gpuTest('OpenVDB finds the optical depths that are drawn, in the same places, with either axis up', async () => {
    const scene = await stormsScene([lopsided]);
    const [zUp, yUp] = readVdbs(
      await exportVolume(folder.path('z.vdb'), scene, { resolution: '40' }),
      await exportVolume(folder.path('y.vdb'), scene, { resolution: '40', up: 'y' }),
    );
    const { density, emission } = zUp;
    const { bounds, size, voxelSize, extinctionPerMetre, sun } = sidecarOf('z.vdb');
    assert.deepEqual([density.type, density.metadata.class, emission.type], ['float', 'fog volume', 'vec3s']);
    assert.deepEqual([density.metadata.file_bbox_min, density.metadata.file_bbox_max], density.activeBox);
    assert.deepEqual(density.voxelSize, [voxelSize, voxelSize, voxelSize]);
    assert.equal(Math.max(...size), 40);
    assertAt(
      subtract(density.firstCenter, [voxelSize / 2, voxelSize / 2, voxelSize / 2]),
      bounds.min,
      0.01,
      'the corner',
    );
    assert.ok(density.voxels.every(({ value }) => value > 0 && value <= 1));
    assertAbove(Math.max(...density.voxels.map(({ value }) => value)), 0.95, 'The greatest density');
    assertBelow(density.voxels.length, 0.3 * size[0] * size[1] * size[2], 'The active voxels');

    // From far above, with four pixels in each column of voxels.
    const middle: Vec3 = [bounds.min[0] + 20 * voxelSize, bounds.min[1] + 20 * voxelSize, 8000];
    const camera = aimed([middle[0], middle[1], 200_000], middle, 20 * voxelSize);
    const columnOf = (x: number, y: number): number =>
      Math.floor((x - bounds.min[0]) / voxelSize) + 40 * Math.floor((y - bounds.min[1]) / voxelSize);
    const picture = await opacity(scene, camera, { width: 80, height: 80 });
    // The march stops at an opacity of 0.975, and stretches that to 1.
    const drawn = sums(picture.map(({ x, y, value }) => [columnOf(x, y), -Math.log(1 - 0.975 * value) / 4]));
    const exported = sums(
      density.voxels.map(({ place: [x, y], value }) => [columnOf(x, y), value * extinctionPerMetre * voxelSize]),
    );
    assertNear(average(exported) / average(drawn), 1, 0.03, 'The ratio of the optical depths');
    const differences = drawn.map((depth, at) => Math.abs(depth - (exported[at] ?? 0)));
    assertBelow(average(differences) / average(drawn), 0.12, 'Their difference');

    const high = centerOf({
      voxels: density.voxels.filter(({ place }) => Math.hypot(place[0] - 20_000, place[1] + 7000) > 11_000),
    });
    assertNear((Math.atan2(high[0] - 20_000, high[1] + 7000) * 180) / Math.PI, 60, 12, "The plume's bearing");
    const brightest = emission.voxels.reduce((a, b) => (a.value[0] > b.value[0] ? a : b));
    assertAt(brightest.place, [18_000, -7000, 4000], voxelSize, 'the glow');
    assertNear(brightest.value[1] / brightest.value[0], 0.5, 0.04, 'Its green');
    assert.equal(brightest.value[2], 0);

    const turned = ([east, north, up]: Vec3): Vec3 => [east, up, -north];
    assertAt(centerOf(yUp.density), turned(centerOf(density)), 0.15 * voxelSize, 'the cloud with Y up');
    assertAt(centerOf(yUp.emission), turned(centerOf(emission)), 0.15 * voxelSize, 'the glow with Y up');
    assertAt(sidecarOf('y.vdb').sun.direction, turned(sun.direction), 1e-9, 'the sun with Y up');
    assertAbove(sun.direction[2], 0.5, 'The height of the noon sun');
  });

  gpuTest("three.js's KTX2 loader and OpenImageIO find the voxels of the VDB, at 16 bits and at 8", async () => {
    const scene = await stormsScene([lopsided]);
    const [{ density }] = readVdbs(await exportVolume(folder.path('a.vdb'), scene, { resolution: '21', up: 'y' }));
    const expected = new Map(density.voxels.map(({ index, value }) => [index.join(), value]));
    for (const bits of ['16', '8']) {
      await inTurn(['a.ktx2', 'a.png'], (name) =>
        exportVolume(folder.path(name), scene, { resolution: '21', up: 'y', bits }),
      );
      const { size, texels } = await readKtx2(folder.read('a.ktx2'));
      const { densityExponent, ...texture } = sidecarOf('a.ktx2');
      const [width = 0, height = 0] = size;
      const wanted = (...index: number[]): number => (expected.get(index.join()) ?? 0) ** (1 / densityExponent);
      assert.deepEqual([size, texture.bounds], [sidecarOf('a.vdb').size, sidecarOf('a.vdb').bounds]);
      texels.forEach((texel, at) => {
        const value = wanted(at % width, Math.floor(at / width) % height, Math.floor(at / width / height));
        assertNear(texel, value, bits === '8' ? 0.002 : 1e-9, `Texel ${at}`);
      });

      const { columns, rows, bounds, voxelSize } = sidecarOf('a.png');
      assertNear(bounds.max[2] - bounds.min[2], columns * rows * voxelSize, 0.01, 'The depth of the atlas');
      assertAbove(Math.min(columns, rows), 1, 'The shorter side of the grid');
      const pixels = [...oiiotool('--dumpdata', folder.path('a.png')).matchAll(/Pixel \((\d+), (\d+)\): (\d+) /g)];
      assert.equal(pixels.length, columns * width * rows * height);
      for (const [, x = 0, y = 0, word = 0] of pixels.map((match) => match.map(Number))) {
        const slice = Math.floor(y / height) * columns + Math.floor(x / width);
        assertNear(word, wanted(x % width, y % height, slice) * (2 ** Number(bits) - 1), 0.51, `Pixel ${x}, ${y}`);
      }
    }
  });

  gpuTest('a sequence has one transform, and a frame is the same when it is made alone', async () => {
    const storms = [{ id: 'a', preset: 'a.storm.json', velocity: [-900, 0] }];
    const cues = [{ time: 3000, action: 'hide' }];
    writeFileSync(
      folder.path('b.storm-scene.json'),
      JSON.stringify({ ...plainSetting, weather: undefined, storms, cues }),
    );
    const { status, stderr } = folder.run(
      'export b.storm-scene.json --format vdb --resolution 16 --fps 0.001 --frames 0-3 --out all.#.vdb',
    );
    assert.equal(status, 0, stderr);
    folder.run('export b.storm-scene.json --format vdb --resolution 16 --fps 0.001 --frames 2 --out part.#.vdb');
    assert.deepEqual(folder.read('part.2.vdb'), folder.read('all.2.vdb'));
    const frames = readVdbs(...[0, 1, 2, 3].map((frame) => folder.path(`all.${frame}.vdb`)));
    assert.equal(new Set(frames.flatMap(Object.values).map((grid) => `${grid.voxelSize} ${grid.firstCenter}`)).size, 1);
    const shown = frames.slice(0, 3).map(({ density }) => density);
    for (const [frame, density] of shown.entries()) {
      assertNear(centerOf(density)[0], -900_000 * frame, 600, `The storm's x in frame ${frame}`);
      assertNear(massOf(density) / average(shown.map(massOf)), 1, 0.05, 'Its mass');
    }
    assert.deepEqual(frames[3]?.density.voxels, []);
  });

  gpuTest(
    'storms share a volume at their own densities, or one is taken alone, at the origin and cut short',
    async () => {
      const thin = { id: 'thin', position: [0, 30_000], changes: [{ density: { amount: 0.0125 } }] };
      const scene = await stormsScene([{ id: 'thick', position: [30_000, 0], velocity: [-100, 0] }, thin]);
      const options = { resolution: '16', storm: 'thick', origin: 'storm' };
      const [both, alone, cut] = readVdbs(
        await exportVolume(folder.path('both.vdb'), scene, { resolution: '32' }),
        await exportVolume(folder.path('alone.vdb'), scene, options, 100),
        await exportVolume(folder.path('cut.vdb'), scene, { ...options, reach: '2500' }, 100),
      );
      const peak = (isNorth: boolean): number =>
        Math.max(...both.density.voxels.filter(({ place }) => place[1] > 15_000 === isNorth).map(({ value }) => value));
      assertNear(peak(false), 1, 0.02, 'The thick peak');
      assertNear(peak(true), 0.25, 0.01, 'The thin peak');
      assertNear(massOf(alone.density) / massOf(both.density), 0.8, 0.04, "The thick storm's share");
      assertBelow(Math.hypot(...centerOf(alone.density).slice(0, 2)), 600, 'Its distance from the origin');
      assert.deepEqual(sidecarOf('alone.vdb').origin, [20_000, 0, 0]);
      const farthest = ({ density }: typeof cut): number =>
        Math.max(...density.voxels.map(({ place }) => Math.hypot(place[0], place[1])));
      assertBetween(farthest(cut), 2000, 3000, 'The reach');
      assertAbove(farthest(alone), 4000, 'The whole radius');
    },
  );

  gpuTest('the bounds cut nothing off a storm, and leave little room around it', async () => {
    const variants = [{ shape: { windDegrees: 45 } }, { shape: { windDegrees: 200 }, anvil: { twistDegrees: 90 } }];
    const files = await inTurn(variants, async (change) =>
      exportVolume(folder.path(`${change.shape.windDegrees}.vdb`), await plainScene([shippedPreset, change]), {
        resolution: '64',
      }),
    );
    readVdbs(...files).forEach(({ density }, at) => {
      const { size } = sidecarOf(`${variants[at]?.shape.windDegrees}.vdb`);
      const [low, high] = density.activeBox;
      for (const axis of [0, 1] as const) {
        assertBetween(low[axis], 1, 0.25 * size[axis], 'The first voxel');
        assertBetween(high[axis], 0.75 * size[axis], size[axis] - 2, 'The last voxel');
      }
    });
  });
});
