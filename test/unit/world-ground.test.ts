import assert from 'node:assert/strict';
import { encode } from 'fast-png';
import * as fc from 'fast-check';
import { aboveGround, cameraAt } from '../../engine/runtime/camera-path';
import { buildingsNear, windowsAt, type Building } from '../../engine/runtime/farms';
import { skyAt } from '../../engine/runtime/sky';
import { terrainOf } from '../../engine/runtime/terrain';
import { timelineOf } from '../../engine/runtime/timeline';
import { colorOfTemperature } from '../../engine/runtime/weather';
import type { Vec2 } from '../../schemas/field';
import { modulo } from '../../schemas/math';
import { assertClose } from './close-to';
import { heightPng, largestStep, sceneFrom, stepsOf, timesTo } from './world-scenes';

const groundOf = async (terrain: object, png?: Uint8Array) =>
  terrainOf(await sceneFrom({ terrain: { ...terrain, ...(png && { image: 'h.png' }) } }, { '/h.png': png }));
const places = fc.tuple(fc.integer({ min: -1e6, max: 1e6 }), fc.integer({ min: -1e6, max: 1e6 }));
const apart = ({ position }: Building, [east, north]: number[]) =>
  Math.hypot(position[0] - (east ?? 0), position[1] - (north ?? 0));

describe('hills', () => {
  it('are absent by default', async () => {
    const { field, heightAt } = await groundOf({});
    assert.deepEqual([field, heightAt(123, -4e5)], [undefined, 0]);
    assert.equal((await groundOf({ hills: 100, hillShare: 0 })).field, undefined);
  });

  it('reach their height, and leave the rest of the land at exactly 0', async () => {
    for (const [seed, hillShare] of [0.05, 0.5, 1].entries()) {
      const { heights, highest } = (await groundOf({ hills: 250, hillShare, seed })).field ?? assert.fail();
      assert.equal(highest, 250);
      assert.ok(heights.every((height) => height >= 0));
      assertClose(heights.filter((height) => height > 0).length / heights.length, hillShare, 0.03);
    }
  });

  it('tile with no seam, and are nowhere steeper than they say', async () => {
    const { field = assert.fail(), heightAt } = await groundOf({ hills: 300, hillShare: 1 });
    const height = (east: number, north: number) => heightAt(east, north) ?? NaN;
    const property = fc.property(places, ([x, y]) => {
      assertClose(height(x + 51_200, y - 102_400), height(x, y));
      assert.ok(Math.abs(height(x + 3, y + 4) - height(x, y)) <= 5 * field.steepest);
    });
    await fc.assert(property, { seed: 1, numRuns: 500 });
    const bendAlong = (line: number) =>
      Math.max(
        ...timesTo(51_200, 512).flatMap((at) => [
          largestStep(stepsOf([-200, -100, 0, 100].map((by) => height(line + by, at)))),
          largestStep(stepsOf([-200, -100, 0, 100].map((by) => height(at, line + by)))),
        ]),
      );
    assert.ok(bendAlong(0) < 1.3 * Math.max(bendAlong(9000), bendAlong(30_000)));
    assert.ok(field.steepest > 0.05 && field.steepest < 0.4);
  });

  it('are shared by scenes with the same settings, and differ by seed', async () => {
    const ground = await groundOf({ hills: 90 });
    assert.equal(await groundOf({ hills: 90, farms: false }), ground);
    const { field } = await groundOf({ hills: 90, seed: 2 });
    assert.notEqual(field?.key, ground.field?.key);
    assert.notEqual(field?.heights.join(), ground.field?.heights.join());
  });

  it('are where lightning lands', async () => {
    const scene = await sceneFrom({ terrain: { hills: 400, hillShare: 1 } });
    const strikes = timesTo(120, 600).flatMap((time) => timelineOf(scene).stateAt(time)[0]?.lightning.strikes ?? []);
    assert.ok(strikes.length > 0);
    for (const { ground } of strikes)
      assert.ok(ground[2] > 0 && ground[2] === terrainOf(scene).heightAt(ground[0], ground[1]));
  });
});

describe('a height image', () => {
  const area = { size: [4000, 8000], center: [1000, -500] };

  it('lies with north at the top and all 16 bits, and ends at its edge', async () => {
    const png = heightPng(5, 5, (column, row) =>
      column === 3 && row === 1 ? 65_535 : column === 1 && row === 3 ? 1 : 0,
    );
    const { heightAt } = await groundOf({ ...area, heightRange: [0, 6553.5] }, png);
    const spots: Vec2[] = [
      [2000, 1500],
      [2500, 1500],
      [1500, 500],
      [0, -2500],
      [3000, 3500],
    ];
    assertClose(
      spots.map((spot) => heightAt(...spot) ?? NaN),
      [6553.5, 3276.75, 1638.375, 0.1, 0],
      0.001,
    );
    assert.deepEqual([heightAt(3001, 0), heightAt(0, -4501)], [undefined, undefined]);
  });

  it('runs down to the plain at its rim, even if it is one pixel', async () => {
    const { heightAt, field } = await groundOf(
      { ...area, heightRange: [60, 900] },
      heightPng(1, 1, () => 0),
    );
    assertClose(
      [-1000, -850, -650, 1000].map((east) => heightAt(east, 0) ?? NaN),
      [0, 30, 60, 60],
      0.5,
    );
    assertClose([field?.highest ?? NaN, heightAt(1000, 3500) ?? NaN], [60, 0]);
    assert.ok(field && field.steepest < 0.45);
  });

  it('gives the same ground in 8 bits, and none where it is transparent', async () => {
    const middleOf = async (pixel: number[]) => {
      const png = encode({ width: 1, height: 1, channels: pixel.length, data: new Uint8Array(pixel) });
      return (await groundOf({ heightRange: [100, 600] }, png)).heightAt(0, 0) ?? NaN;
    };
    assertClose(await Promise.all([[51], [51, 51, 51], [51, 255], [51, 0]].map(middleOf)), [200, 200, 200, 0], 0.001);
  });

  it('is averaged down to 2,048 samples a side', async () => {
    const { field, heightAt } = await groundOf(
      {},
      heightPng(4096, 2, (column) => 65_535 * (column % 2)),
    );
    assertClose([field?.width ?? NaN, heightAt(0, 0) ?? NaN], [2048, 250], 0.01);
  });
});

describe('a camera path', () => {
  const cameraWith = async (keys: object[]) =>
    (await sceneFrom({ cameras: [{ position: [0, 0, 10], target: [0, 9000, 0], fovDegrees: 40, keys }] })).cameras[0] ??
    assert.fail();

  it('starts from the camera, eases to each key, and stays on the last', async () => {
    const camera = await cameraWith([
      { time: 20, fovDegrees: 60 },
      { time: 8, position: [64, 0, 10] },
    ]);
    assertClose(
      [0, 2, 4, 8, 99].map((time) => cameraAt(camera, time).position[0]),
      [0, 10, 32, 64, 64],
    );
    assert.deepEqual(cameraAt(camera, 10), { position: [64, 0, 10], target: [0, 9000, 0], fovDegrees: 50 });
    assert.equal(cameraAt(camera, 20), cameraAt(camera, 30));
    assert.notEqual(cameraAt(camera, 19), cameraAt(camera, 20));
  });

  it('cuts between two keys at one time, and a key at 0 replaces the start', async () => {
    const camera = await cameraWith([0, 5, 5].map((time, index) => ({ time, fovDegrees: 10 * (index + 1) })));
    assertClose(
      [0, 4.9999, 5].map((time) => cameraAt(camera, time).fovDegrees),
      [10, 20, 30],
    );
  });

  it('passes through its keys with no jolt, and never below them', async () => {
    const property = fc.property(fc.array(fc.integer({ min: 1, max: 500 }), { minLength: 2 }), async (heights) => {
      const camera = await cameraWith(heights.map((z, index) => ({ time: 2 * index + 2, position: [index, 0, z] })));
      const altitudeAt = (time: number) => cameraAt(camera, time).position[2];
      heights.forEach((z, index) => {
        const around = [-1e-5, 0, 1e-5].map((by) => altitudeAt(2 * index + 2 + by));
        assert.ok(around[1] === z && largestStep(stepsOf(around)) < 1e-6);
      });
      assert.ok(timesTo(24, 240).every((time) => altitudeAt(time) >= Math.min(10, ...heights) - 1e-9));
    });
    await fc.assert(property, { seed: 2, numRuns: 40 });
  });

  it('is lifted only where it is under the ground', async () => {
    const camera = await cameraWith([]);
    assert.equal(aboveGround(cameraAt(camera, 3), { heightAt: () => 9 }), camera);
    assert.equal(aboveGround(camera, { heightAt: () => undefined }), camera);
    assert.deepEqual(aboveGround(camera, { heightAt: () => 70 }).position, [0, 0, 71]);
  });
});

describe('farms', () => {
  it('are listed nearest first, with none missed, and clear of the trees and of one another', async () => {
    const scene = await sceneFrom({});
    const property = fc.property(places, fc.integer({ min: 1, max: 40 }), (place, most) => {
      const buildings = buildingsNear(scene, place, most);
      const wider = buildingsNear(scene, [place[0] + 3000, place[1]], 400);
      assert.deepEqual(buildings, wider.toSorted((a, b) => apart(a, place) - apart(b, place)).slice(0, most));
      for (const building of buildings) {
        const reach = ({ size }: Building) => Math.hypot(size[0], size[1]);
        for (const axis of [0, 1] as const)
          assert.ok(Math.abs(modulo(building.position[axis], 400) - 200) + reach(building) < 185);
        assert.ok(
          buildings.every(
            (other) => other === building || apart(other, building.position) > reach(other) + reach(building),
          ),
        );
      }
    });
    await fc.assert(property, { seed: 3, numRuns: 40 });
  });

  it('each have a house and a barn, and stand about 2 km apart', async () => {
    const buildings = buildingsNear(await sceneFrom({}), [0, 0], 600);
    const houses = buildings.filter(({ kind }) => kind === 'house');
    for (const house of houses.slice(0, 100)) {
      const next = Math.min(...houses.filter((other) => other !== house).map((other) => apart(other, house.position)));
      assert.ok(next > 1250 && next < 2700);
      assert.ok(buildings.some((other) => other.kind === 'barn' && apart(other, house.position) < 90));
    }
  });

  it('keep to gentle ground, with their floors on it', async () => {
    const scene = await sceneFrom({ terrain: { hills: 900, hillShare: 1 } });
    const height = (east: number, north: number) => terrainOf(scene).heightAt(east, north) ?? NaN;
    const slopeAt = (x: number, y: number) =>
      Math.hypot(height(x + 4, y) - height(x - 4, y), height(x, y + 4) - height(x, y - 4)) / 8;
    const buildings = buildingsNear(scene, [0, 0], 100);
    assert.equal(buildings.length, 100);
    for (const {
      position: [x, y, z],
    } of buildings)
      assert.ok(slopeAt(x, y) < 0.1 && z <= height(x, y) && z > height(x, y) - 1.5);
    assert.ok(buildings.some(({ position: [x, y] }) => slopeAt(x + 500, y) > 0.2));
  });

  it('follow the seed and the switch, and keep their list while the camera hardly moves', async () => {
    const near = async (terrain: object, east = 0) => buildingsNear(await sceneFrom({ terrain }), [east, 0], 3);
    const first = await near({});
    assert.equal(await near({}, 0.01), first);
    assert.notDeepEqual(await near({ seed: 2 }), first);
    assert.deepEqual([first.length, await near({ farms: false })], [3, []]);
  });

  it('light their windows from dusk to bedtime, warmly, and never at a stroke', async () => {
    const scene = await sceneFrom({ clock: { hour: 12, hoursPerSecond: 24 / 36, paced: true } });
    const day = timesTo(36, 1080).map((time) => skyAt(scene, time));
    const blueness = ([red = 1, , blue = 0]: number[]) => blue / red;
    for (const building of buildingsNear(scene, [0, 0], 20)) {
      const levels = day.map((sky) => windowsAt(building, sky).levels);
      for (const group of [0, 1, 2, 3] as const) assert.ok(largestStep(levels.map((each) => each[group])) < 0.13);
      const litAt = (hour: number) =>
        levels[day.findIndex((sky) => Math.abs(sky.hour - hour) < 0.05)]?.filter((level) => level > 0).length;
      assert.deepEqual(
        [15, 19, 3, 9].map(litAt),
        { house: [0, 4, 1, 0], barn: [0, 1, 0, 0], shed: [0, 0, 0, 0] }[building.kind],
      );
      const noon = windowsAt(building, skyAt(scene, 0));
      assert.equal(windowsAt(building, skyAt(scene, 1)), noon);
      assert.ok(
        blueness(noon.color) >= blueness(colorOfTemperature(2350)) &&
          blueness(noon.color) <= blueness(colorOfTemperature(3000)),
      );
    }
  });
});
