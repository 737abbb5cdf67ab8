import assert from 'node:assert/strict';
import { psnr } from '../../engine/bench/statistics';
import { cloudFieldOf } from '../../engine/runtime/field/cloud-field';
import { skyAt } from '../../engine/runtime/sky';
import type { Vec3 } from '../../schemas/field';
import type { Scene } from '../../schemas/scene';
import { night, stormsScene, type Json, type Placed } from './fixtures';
import { gpuTest, inTurn } from './harness';
import { play } from './live';
import { aimed, fromAbove, look, opacity, requestFor } from './look';
import { annulus, around, assertAbove, assertBelow, assertBetween, assertNear } from './measure';
import { centroid, difference, extent, mean, minus, type Region } from './measure';
import { defined } from '../unit/defined';

function withClouds(clouds: Json, weather: Json = {}, storms: Placed[] = [], setting: Json = {}): Promise<Scene> {
  return stormsScene(storms, { clouds, weather: [{ preset: { clouds: weather } }], ...setting });
}

const placed = (...positions: Vec3[]): Json => ({ instances: positions.map((position) => ({ position, size: 3000 })) });
const scattered = (count: number, more: Json = {}): Json => ({
  field: { count, extent: 1600 * count ** 0.5, ...more },
});
const side = aimed([0, -20_000, 3000], [0, 0, 3000], 2500);
/** Where something at this altitude shades a place on the ground. */
function sunward(scene: Scene, [east, north]: [number, number], altitude: number): Vec3 {
  const [x, y, z] = skyAt(scene, 0).sun;
  return [east + (x / z) * altitude, north + (y / z) * altitude, altitude];
}

describe('the cloud field', () => {
  gpuTest('draws a placed cloud where and as large as it is written, on a flat base, in any mode', async () => {
    const shapeOf = (cloud: Json, mode = 'volumetric') =>
      opacity(withClouds({ mode, instances: [{ position: [300, 0, 2000], size: 3000, ...cloud }] }), side);
    const [heap, other, low, tower] = await inTurn(
      [{}, { seed: 9 }, { type: 'humilis' }, { type: 'congestus' }],
      shapeOf,
    );
    const [west, east] = extent(heap, 'x');
    assertNear((west + east) / 2, 300, 400, 'Its middle');
    assertBetween(east - west, 2000, 3700, 'Its width');
    assertNear(extent(heap, 'y')[0], 2000, 160, 'Its base');
    const [left, right] = extent(heap, 'x', ({ y }) => y < 2200);
    assertAbove(right - left, 0.75 * (east - west), 'The width of its base');
    assertBelow(extent(low, 'y')[1], extent(heap, 'y')[1] - 100);
    assertAbove(extent(tower, 'y')[1], extent(heap, 'y')[1] + 300);
    assertAbove(difference(other, heap), 0.01, 'Against another seed');
    assert.deepEqual(await shapeOf({}, 'none'), heap);
  });

  gpuTest('draws a cloud whole where it straddles chunks, from every side', async () => {
    for (const [east, north, up] of [
      [0, 0, 9000],
      [0, -9000, 0],
      [7000, 7000, -1500],
    ] as const) {
      const from = (at: number) =>
        opacity(withClouds(placed([at, at, 2000])), aimed([at + east, at + north, 2500 + up], [at, at, 2500], 2500));
      const [within, across] = await inTurn([5000, 16_384], from);
      assertAbove(mean(within), 0.08);
      assertBelow(difference(across, within), 1e-3);
    }
  });

  gpuTest('shows a far tower over the densest field', async () => {
    const instances = [{ position: [35_000, 35_000, 1600], size: 10_000, type: 'congestus' }];
    const camera = aimed([-30_000, -30_000, 6000], [35_000, 35_000, 7000], 3000);
    const [alone, behind] = await inTurn([undefined, { count: 99_999, extent: 64_000 }], async (field) =>
      mean(await opacity(withClouds({ instances, field }), camera, { width: 12, height: 12 })),
    );
    assertAbove(alone, 0.1);
    assertNear(behind, alone, 0.02);
  });

  gpuTest('looks the same 1,000 km from the origin', async () => {
    const from = async (east: number, north: number, seed = 1) => {
      const clouds = { ...scattered(1000, { center: [east, north], seed }), ...placed([east, north - 9000, 1500]) };
      const scene = withClouds(clouds, { wind: [7, 3], stormClearing: 2 }, [{ position: [east + 9000, north + 9000] }]);
      // Upward, since the land is not the same there.
      return look(scene, { time: 40, camera: aimed([east, north - 15_000, 900], [east, north, 6000], 4500) });
    };
    const home = await from(0, 0);
    assertBelow(difference(await from(800_000, -600_000), home), 0.01 * difference(await from(0, 0, 2), home));
  });

  gpuTest('drifts with the wind by less than a pixel at a time, and is followed', async ({ renderer }) => {
    const scene = await withClouds(placed([0, 0, 2000]), { wind: [200, -100] });
    const at = async (time: number) => centroid(await opacity(scene, fromAbove(3500, 2000), { time }));
    const [start, soon, later] = await inTurn([0, 0.05, 5], at);
    assertNear(later.x - start.x, 1000, 40);
    assertNear(later.y - start.y, -500, 40);
    assertBetween(soon.x - start.x, 6, 14, 'Metres moved in 50 ms');

    const shot = { camera: fromAbove(3500, 2000), view: 'opacity', quality: 'high' } as const;
    const run = Array.from({ length: 20 }, (_, step) => requestFor(scene, { ...shot, time: step / 4 }));
    const truth = await renderer.renderStill(defined(run.at(-1)));
    assertAbove(psnr(await play(renderer, run), truth), 24, 'PSNR in motion');
  });

  gpuTest('streams a few chunks at a time in flight, and shows what a fresh start would', async ({ renderer }) => {
    const scene = await withClouds(scattered(30_000, { extent: 700_000 }));
    const at = (east: number) =>
      requestFor(scene, { view: 'opacity', camera: aimed([east, 0, 2500], [east + 90_000, 0, 2000], 4000) });
    const tiny = { width: 4, height: 4 };
    renderer.draw({ ...at(-100_000), ...tiny });
    const [bytes, uploads] = [renderer.gpuBytes, [] as number[]];
    for (let east = -100_000; east < -40_000; east += 150) {
      const before = renderer.work.chunkUploads;
      renderer.draw({ ...at(east), ...tiny });
      uploads.push(renderer.work.chunkUploads - before);
    }
    assertAbove(
      uploads.reduce((sum, count) => sum + count),
      50,
      'Chunks streamed',
    );
    assertBelow(Math.max(...uploads), 3, 'The most in a frame');
    assertBelow(renderer.gpuBytes - bytes, 2 ** 21, 'Bytes gained');
    const flown = await renderer.renderStill(at(-40_000));
    await renderer.renderStill({ ...at(300_000), ...tiny });
    assert.deepEqual(await renderer.renderStill(at(-40_000)), flown);
    await renderer.renderStill({ ...at(0), ...tiny, scene: await withClouds(placed([0, 0, 900])) });
    assert.deepEqual(await renderer.renderStill(at(-40_000)), flown);
    assertBetween(flown.filter((value, index) => index % 4 === 0 && value > 128).length / 48 ** 2, 0.1, 0.9);
  });

  gpuTest('fades a cloud out before it is beyond the chunks that are held', async () => {
    const scene = await withClouds(placed([0, 0, 8000]));
    const seen = await inTurn([95_000, 114_000, 127_500], async (metres) =>
      mean(await opacity(scene, aimed([0, -metres, 8000], [0, 0, 8500 - metres ** 2 / 12_720_000], 2500))),
    );
    assertAbove(seen[0], 0.08);
    assertBetween(seen[1] / seen[0], 0.3, 0.7);
    assertBelow(seen[2] / seen[0], 0.01);
  });

  gpuTest('shadows the ground, the haze and its other clouds', async () => {
    const empty = await withClouds({});
    const scene = await withClouds(placed(sunward(empty, [0, 0], 2000)));
    const ground = await look(scene, { camera: aimed([0, 0, 1200], [0, 0, 0], 6000), view: 'light' });
    assertBelow(mean(ground, annulus(0, 500)), 0.15 * mean(ground, annulus(4000, 6000)), 'The light under it');
    const camera = aimed([-1500, 0, 200], [9000, 0, 500], 50);
    const [lit, shaded] = await inTurn([empty, scene], async (each) =>
      mean(await look(each, { camera, width: 8, height: 8 })),
    );
    assertBelow(shaded, 0.995 * lit, 'The sky seen through its shadow');

    const [alone, under] = await inTurn([[], [sunward(empty, [0, 0], 3500).with(2, 5500) as Vec3]], async (above) =>
      mean(
        await look(withClouds(placed([0, 0, 1000], ...above)), {
          camera: aimed([0, 0, 4500], [0, 0, 2000], 400),
          view: 'light',
        }),
      ),
    );
    assertBelow(under, 0.4 * alone, 'The light on a cloud under another');
  });

  gpuTest('and a storm or the deck shadow each other', async () => {
    const morning = { clock: { hour: 9 } };
    const top = { camera: aimed([-7500, 4000, 4000], [-7500, 4000, 2000], 400), view: 'light' } as const;
    const cloud = placed([-7500, 4000, 1000]);
    const roof = { coverage: 1, altitude: 6000 };
    const lightOn = async ([weather, storms]: [Json, Placed[]]) =>
      mean(await look(withClouds(cloud, weather, storms, morning), top));
    const [open, byStorm, byDeck] = await inTurn(
      [
        [{}, []],
        [{}, [{}]],
        [roof, []],
      ] as [Json, Placed[]][],
      lightOn,
    );
    assertBelow(byStorm, 0.3 * open, "The light in the storm's shadow");
    assertBelow(byDeck, 0.5 * open, 'The light under the deck');

    const over = sunward(await withClouds({}), [0, 0], 3000).with(2, 14_000) as Vec3;
    const [bare, covered] = await inTurn([{}, { instances: [{ position: over, size: 6000 }] }], async (clouds) =>
      mean(
        await look(withClouds(clouds, {}, [{}]), { camera: aimed([0, 0, 13_000], [0, 0, 11_000], 600), view: 'light' }),
      ),
    );
    assertBelow(covered, 0.5 * bare, 'The light on a storm under a cloud');
  });

  gpuTest('is lit by lightning', async () => {
    const setting = { ...night, cues: [{ time: 10, action: 'playLightning' }] };
    const camera = aimed([0, -6000, 4500], [0, -8000, 3500], 300);
    const gain = async (clouds: Json): Promise<number> => {
      const scene = withClouds(clouds, {}, [{}], setting);
      const [lit, unlit] = await inTurn([10.5, 0], (time) => look(scene, { camera, time, width: 8, height: 8 }));
      return mean(minus(lit, unlit));
    };
    assertAbove(await gain(placed([0, -8500, 2700])), 2 * (await gain({})), 'Against the land behind it');
  });

  gpuTest("evaporates in a storm's clearing, but for the placed clouds", async () => {
    const clouds = { ...scattered(2000), ...placed([14_000, 0, 1600]) };
    const [kept, cleared] = await inTurn([0, 12], (stormClearing) =>
      opacity(withClouds(clouds, { stormClearing }, [{}]), fromAbove(22_000, 2000)),
    );
    const west: Region = ({ x, radius }) => x < -8000 && radius < 20_000;
    assertAbove(mean(kept, west), 0.04);
    assert.equal(mean(cleared, west), 0);
    assertAbove(mean(cleared, around(14_000, 0, 800)), 0.8);
  });

  gpuTest('shows its chunks, and the cells that list clouds, in the `grid` view', async () => {
    const scene = await withClouds(placed([24_000, 24_000, 2000]));
    const camera = aimed([16_384, 16_384, 30_000], [16_384, 16_384, defined(cloudFieldOf(scene).band)[0]], 12_000);
    const [grid, final] = await inTurn(['grid', 'final'] as const, (view) => look(scene, { camera, view }));
    const added = minus(grid, final);
    assertAbove(
      mean(added, ({ x }) => Math.abs(x - 16_384) < 400, 'red'),
      0.3,
      'The side of a chunk',
    );
    assertAbove(mean(added, around(19_500, 19_500, 1000), 'blue'), 0.05, 'A cell with a cloud');
    assertNear(mean(added, around(10_000, 10_000, 2000)), 0, 1e-3, 'An empty chunk');
  });

  gpuTest('costs a scene without one no work, and gives its memory back', async ({ renderer }) => {
    const stagesOf = async (clouds: Json): Promise<string[]> => {
      const stages: string[] = [];
      renderer.profiler = { isByStage: true, stamps: (stage) => void stages.push(stage) };
      renderer.draw(requestFor(await withClouds(clouds)));
      renderer.profiler = undefined;
      return [...new Set(stages.filter((stage) => stage.startsWith('field')))];
    };
    assert.deepEqual(await stagesOf(scattered(20_000)), ['field shadow', 'field']);
    const bytes = renderer.gpuBytes;
    assert.deepEqual(await stagesOf({ field: { count: 0 } }), []);
    assertAbove(bytes - renderer.gpuBytes, 4e6, 'Bytes given back');
  });
});
