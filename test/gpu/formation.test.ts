import assert from 'node:assert/strict';
import { psnr } from '../../engine/bench/statistics';
import type { Scene } from '../../schemas/scene';
import { night, plainScene, shippedPreset, stormsScene, withAnvil, type Json } from './fixtures';
import { gpuTest, inTurn } from './harness';
import { converge, play } from './live';
import { fromSouth, look, opacity, requestFor } from './look';
import { assertAbove, assertBelow, assertRising, difference, extent, mean, type Picture } from './measure';

const still: Json = { motion: { enabled: false } };
const camera = fromSouth(11_000);

/** Forming and dissolving each take 10 s. */
function living(
  state: string,
  cues: [number, string][],
  changes: Json[] = [withAnvil, still],
  setting: Json = {},
): Promise<Scene> {
  return stormsScene([{ state, changes }], { ...setting, cues: cues.map(([time, action]) => ({ time, action })) });
}

const film = (scene: Promise<Scene>, times: number[]): Promise<Picture[]> =>
  inTurn(times, (time) => opacity(scene, camera, { time, width: 32, height: 32 }));
const solidShare = (picture: Picture): number => mean(picture.filter(({ value }) => value > 0.02));

describe('formation', () => {
  gpuTest('grows the tower upward as solid cloud, then spreads the anvil, and ends as the mature storm', async () => {
    const [none, low, tall, topped, whole] = await film(living('hidden', [[0, 'create']]), [0, 1.5, 3, 5, 10]);
    assert.ok(none && low && tall && topped && whole);
    assert.equal(mean(none), 0);
    assertRising(
      [low, tall, topped].map((picture) => extent(picture, 'y')[1]),
      1.3,
    );
    for (const picture of [low, tall, topped]) {
      assertBelow(extent(picture, 'y')[0], 2000, 'The base');
      assertAbove(solidShare(picture), 0.6, 'The opacity of what there is');
    }
    const width = (picture: Picture): number => extent(picture, 'x').reduce((west, east) => east - west);
    assertAbove(width(whole), 1.5 * width(topped), 'The width with the anvil');
    assert.deepEqual([whole], await film(plainScene([withAnvil, still]), [10]));
  });

  gpuTest('frays from the base while the top stays solid, and leaves nothing', async () => {
    const pictures = await film(living('mature', [[0, 'dissolve']]), [0, 5.5, 7, 9.99]);
    const [whole, half, late, gone] = pictures;
    assert.ok(whole && half && late && gone);
    assertRising(
      [whole, half, late].map((picture) => extent(picture, 'y')[0]),
      1.3,
    );
    assertAbove(
      mean(half, ({ x, y }) => Math.abs(x) < 3000 && y > 8000 && y < 10_000),
      0.95,
      'The opacity of the top',
    );
    assert.equal(mean(gone), 0);
  });

  gpuTest('does not jump on turning back, either way, or at either end', async () => {
    const scene = living('hidden', [
      [0, 'create'],
      [6, 'dissolve'],
      [9, 'create'],
    ]);
    const across = async (time: number, gap: number): Promise<number> =>
      difference(...((await film(scene, [time - gap, time + gap])) as [Picture, Picture]));
    for (const time of [6, 9, 16]) assertBelow(await across(time, 0.002), 0.001, `The change at ${time} s`);
    assertBelow(mean((await film(scene, [0.004]))[0] ?? []), 0.001, 'The first cloud');
    assertAbove(await across(4, 0.5), 0.01, 'The change in a second');
  });

  gpuTest('brings the rain last and takes it first', async () => {
    const rainy = [withAnvil, still, { structure: { rainCore: { strength: 1, offset: [0, 0] } } }];
    const scene = living(
      'hidden',
      [
        [0, 'create'],
        [20, 'dissolve'],
      ],
      rainy,
      { layer: { bottom: 3000, height: 9000 } },
    );
    const pictures = await film(scene, [5, 15, 25]);
    const [early, mature, late] = pictures.map((picture) =>
      mean(picture, ({ x, y }) => Math.abs(x) < 3000 && y > 500 && y < 1800),
    );
    assertAbove(mature ?? NaN, 0.2, 'The rain of the mature storm');
    assert.deepEqual([early, late], [0, 0]);
    for (const picture of pictures) assertAbove(mean(picture), 0.05, 'The cloud');
  });

  gpuTest('dims the glow by the lifecycle weight', async () => {
    const shown = (intensity: number, state: string): Promise<Picture> =>
      look(living(state, [[0, 'create']], [still, { lighting: { glow: { intensity } } }], night), { time: 8 });
    const glowOf = async (state: string): Promise<number> =>
      mean(await shown(0.5, state)) - mean(await shown(0, state));
    const share = (await glowOf('hidden')) / (await glowOf('mature'));
    assert.ok(share > 0.65 && share < 0.9, `${share} of the glow at a weight of 0.8`);
  });

  gpuTest('played frame by frame, comes to rest on the picture of that time', async ({ renderer }) => {
    const scene = await living('hidden', [[0, 'create']], [shippedPreset]);
    const at = (time: number) => requestFor(scene, { time, camera, quality: 'medium' });
    const truth = await renderer.renderStill(at(7));
    await play(
      renderer,
      Array.from({ length: 21 }, (_, step) => at(5 + step / 10)),
    );
    converge(renderer, at(7));
    assertAbove(psnr(await renderer.readPixels(), truth), 38, 'PSNR');
    assertBelow(psnr(await renderer.renderStill(at(5)), truth), 30, 'PSNR of the start');
  });
});
