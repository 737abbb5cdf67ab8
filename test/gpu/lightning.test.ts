import assert from 'node:assert/strict';
import { psnr } from '../../engine/bench/statistics';
import { timelineOf } from '../../engine/runtime/timeline';
import type { Scene } from '../../schemas/scene';
import { night, plainScene, stormsScene, type Json } from './fixtures';
import { gpuTest, inTurn } from './harness';
import { converge, play } from './live';
import { aimed, fromSouth, look, requestFor, type Shot } from './look';
import {
  around,
  assertAbove,
  assertBelow,
  assertNear,
  centroid,
  difference,
  mean,
  minus,
  type Picture,
} from './measure';

const still: Json = { motion: { enabled: false } };
/** One sequence, from 10 to 11 s. */
const cued: Json = { ...night, cues: [{ time: 10, action: 'playLightning' }] };
const flashing = (lightning: Json, setting: Json = {}): Promise<Scene> =>
  plainScene([still, { lightning }], { ...cued, ...setting });
const dark = (part: string): Json => ({ [part]: { intensity: 0 } });
const noFlash = { flash: { ...dark('core'), ...dark('body'), ...dark('halo') } };

/** The light that lightning adds at a time. */
async function added(scene: Promise<Scene>, time: number, shot: Shot = {}): Promise<Picture> {
  const [lit, unlit] = await inTurn([time, 0], (when) => look(scene, { camera: fromSouth(), ...shot, time: when }));
  return minus(lit, unlit);
}

describe('the flash', () => {
  gpuTest('scales with the pulse, and is absent outside its sequence', async () => {
    const scene = flashing({
      pulse: [
        [0, 1],
        [1, 0],
      ],
    });
    const [before, bright, dim, after] = await inTurn([9.9, 10.2, 10.8, 11.01], async (time) =>
      mean(await added(scene, time)),
    );
    assertAbove(bright, 0.01);
    assertNear(dim / bright, 0.25, 0.01, 'A pulse of 0.2 over one of 0.8');
    assert.deepEqual([before, after], [0, 0]);
  });

  gpuTest('is three lights on one centre, the core innermost, at the point drawn from the ring', async () => {
    const flash = {
      center: [0, -0.8, 0.5],
      core: { color: [1, 0, 0] },
      body: { color: [0, 1, 0] },
      halo: { color: [0, 0, 1] },
    };
    const light = await added(flashing({ flash }), 10.5);
    const reach = (channel: 'red' | 'green' | 'blue'): number =>
      mean(light, (pixel, at) => around(0, 6000, 4000)(pixel, at) && !around(0, 6000, 2500)(pixel, at), channel) /
      mean(light, around(0, 6000, 700), channel);
    assertBelow(reach('red'), 0.01, 'The core further out');
    assertAbove(reach('green'), 3 * reach('red'));
    assertAbove(reach('blue'), 2 * reach('green'));

    const scene = plainScene(
      [still, { seed: 3, lightning: { strikeRadius: [0.7, 0.7], flash: { ...dark('halo'), extent: [0.2, 4, 0.2] } } }],
      cued,
    );
    const [x = NaN] = timelineOf(await scene).stateAt(10.5)[0]?.lightning.flash?.center ?? [];
    assertAbove(Math.abs(x), 0.3, 'The offset that this seed draws');
    const walls = (await added(scene, 10.5))
      .filter(({ y }) => y > 2000)
      .map((pixel) => ({ ...pixel, value: pixel.value ** 3 }));
    assertNear(centroid(walls).x, 5000 * x, 700, 'The middle of the light');
  });

  gpuTest('of each storm has its own pulse', async () => {
    const storm = (id: string, x: number, pulse: number) => ({
      id,
      position: [x, 0],
      changes: [still, { lightning: { pulse, flash: dark('halo') } }],
    });
    const lightOf = (pulse: number) =>
      added(stormsScene([storm('a', -12_000, 1), storm('b', 12_000, pulse)], cued), 10.5, {
        camera: fromSouth(18_000),
      });
    const [even, uneven] = await inTurn([1, 0.25], lightOf);
    const ratio = (x: number): number => mean(uneven, around(x, 6000, 3000)) / mean(even, around(x, 6000, 3000));
    assertNear(ratio(-12_000), 1, 0.05);
    assertNear(ratio(12_000), 0.25, 0.05);
  });

  gpuTest('shows at once and in full, and leaves no ghost in the very next frame', async ({ renderer }) => {
    const run = async (scene: Scene, last: number): Promise<Uint8Array> => {
      const frames = Array.from({ length: last + 1 }, (_, step) => requestFor(scene, { time: 9.5 + step / 16 }));
      await renderer.renderStill(requestFor(scene, { view: 'steps', width: 4, height: 4 }));
      return play(renderer, frames);
    };
    const scene = await plainScene({ lightning: { strikeTimes: [0.9] } }, cued);
    const calm = await plainScene({}, night);
    assertBelow(psnr(await run(scene, 23), await run(calm, 23)), 25, 'PSNR of the last lit frame');
    assert.equal(psnr(await run(scene, 25), await run(calm, 25)), 100);
    const truth = await renderer.renderStill(requestFor(scene, { time: 10 }));
    const total = (bytes: Uint8Array): number => bytes.reduce((sum, value, at) => sum + (at % 4 < 3 ? value : 0), 0);
    assertNear(total(await run(scene, 8)) / total(truth), 1, 0.03, 'The brightness of the first lit frame');
  });

  gpuTest('wakes a converged picture, which rests again with the flash held or over', async ({ renderer }) => {
    const scene = await flashing({
      pulse: [
        [0, 1],
        [1, 0],
      ],
    });
    const at = (time: number) => requestFor(scene, { time });
    const still = await renderer.renderStill(at(10.2));
    converge(renderer, at(5));
    const calm = await renderer.readPixels();
    assert.ok(renderer.isConverged(at(6)));
    assertAbove(converge(renderer, at(10.2)), 1);
    assertAbove(psnr(await renderer.readPixels(), still), 30);
    assertBelow(psnr(await renderer.readPixels(), calm), 20);
    assert.equal(converge(renderer, at(10.6)), 1, 'A new pulse needs one frame.');
    assert.equal(converge(renderer, at(12)), 1);
    assertAbove(psnr(await renderer.readPixels(), calm), 45);
  });
});

describe('the bolt', () => {
  const striking = { ...noFlash, strikeTimes: [0.2] };
  const highBase = { layer: { bottom: 3000, height: 8000 } };
  const shot: Shot = { camera: aimed([0, -12_000, 1500], [0, 0, 1500], 3000), width: 96, height: 96 };
  const inOpen = ({ y }: { y: number }): boolean => y > 200 && y < 2200;

  gpuTest('runs from the base to its foot, with branches and bloom, and lights base and ground', async () => {
    const scene = flashing({ ...striking, strikeTilt: 0.25 }, highBase);
    const light = await added(scene, 10.21, shot);
    const rows = Array.from({ length: 96 }, (_, row) => light.slice(96 * row, 96 * row + 96)).filter(
      ([first]) => first && first.y > 100 && first.y < 2200,
    );
    const peaks = rows.map((row) => row.reduce((a, b) => (b.value > a.value ? b : a)));
    for (const peak of peaks) assertAbove(peak.value, 0.5, `The channel at ${peak.y} m`);
    const [x = NaN, y = NaN] = timelineOf(await scene).stateAt(10.21)[0]?.lightning.strikes[0]?.ground ?? [];
    assertNear(peaks.at(-1)?.x ?? NaN, (x * 12_000) / (12_000 + y), 250, 'The foot');
    const ridges = rows.map((row) =>
      row.filter((pixel, at) => pixel.value > 1.1 * Math.max(row[at - 2]?.value ?? 9, row[at + 2]?.value ?? 9)),
    );
    assertAbove(
      ridges.filter((found) => (found.at(-1)?.x ?? 0) - (found[0]?.x ?? 0) > 250).length,
      8,
      'The rows with a branch',
    );
    const beside = (metres: number): number =>
      mean(light, (pixel) => inOpen(pixel) && Math.abs(Math.abs(pixel.x - (peaks[16]?.x ?? NaN)) - metres) < 100);
    assertAbove(beside(400), 2 * beside(2500), 'The bloom');
    assertAbove(
      mean(light, ({ y }) => y > 2900 && y < 3600),
      0.01,
      'The light on the base',
    );
    assertAbove(
      mean(light, ({ y }) => y < -300),
      0.005,
      'The light on the ground',
    );
  });

  gpuTest('is absent before its cue, after its life, and when the chance is 0', async () => {
    const scene = flashing(striking, highBase);
    for (const time of [10.19, 10.95])
      assert.equal(mean(await added(scene, time, { ...shot, width: 24, height: 24 })), 0);
    assert.equal(mean(await added(flashing({ ...striking, strikeProbability: 0 }, highBase), 10.21)), 0);
  });

  gpuTest('is hidden by cloud in front of it, and not by cloud behind it', async () => {
    const withWall = (north: number): Promise<Scene> =>
      stormsScene(
        [
          { id: 'a', changes: [still, { lightning: striking }, { curves: { layerBottom: 0.35 } }] },
          { id: 'b', position: [0, north], changes: [still, { shape: { radius: 2000 }, curves: { layerTop: 0.35 } }] },
        ],
        { ...night, layer: { bottom: 0, height: 10_000 }, cues: [{ time: 10, storm: 'a', action: 'playLightning' }] },
      );
    const [front, behind] = await inTurn([-5000, 5000], async (north) =>
      Math.max(
        ...(await added(withWall(north), 10.21, shot))
          .filter((pixel) => pixel.y > 800 && pixel.y < 2200)
          .map(({ value }) => value),
      ),
    );
    assertAbove(behind, 0.5, 'The brightest pixel with cloud behind');
    assertBelow(front, 0.1 * behind, 'The brightest pixel with cloud in front');
  });

  gpuTest('is the same on every run, and another for another seed', async () => {
    const small = { ...shot, width: 32, height: 32, time: 10.21 };
    const [first, again, other] = await inTurn([1, 1, 2], (seed) =>
      look(plainScene([still, { seed, lightning: striking }], { ...cued, ...highBase }), small),
    );
    assert.deepEqual(again, first);
    assertAbove(difference(other, first, inOpen), 0.005);
  });
});
