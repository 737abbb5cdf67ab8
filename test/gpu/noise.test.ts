import assert from 'node:assert/strict';
import { levelling, patternOf } from '../../engine/runtime/noise-values';
import type { Vec3 } from '../../schemas/field';
import type { Noise } from '../../schemas/noise';
import type { Scene } from '../../schemas/scene';
import { load } from '../unit/memory-assets';
import { CliFolder } from './cli-folder';
import { stormsScene, type Json } from './fixtures';
import { gpuTest, watching } from './harness';
import { play } from './live';
import { aimed, look, opacity, requestFor } from './look';
import { assertAbove, assertBelow, assertNear, average, difference } from './measure';
import { exportTextures, readTexturePng } from './texture-files';

const file = '/a.storm-noise.json';
const types = ['perlin', 'worley', 'perlinWorley', 'curl'];

describe('a baked noise', () => {
  const folder = new CliFolder();

  async function baked(recipe: Json): Promise<(texel: Vec3) => number[]> {
    const [{ columns = 1, size: [side] = [0] }] = await exportTextures(folder.path(''), { [file]: recipe });
    const { at } = readTexturePng(folder.path('a.noise.png'));
    return ([x, y, z]) => at(x + side * (z % columns), y + side * Math.floor(z / columns));
  }

  for (const [dimensions, side] of [
    [3, 30],
    [2, 90],
  ] as const) {
    gpuTest(`tiles on every axis in ${dimensions}D, whatever its type, and does not once it is cropped`, async () => {
      const frequency = dimensions === 3 ? 3 : 7;
      const channels = types.map((type) => ({ type, frequency, octaves: dimensions === 3 ? 1 : 2, range: [-1, 2] }));
      const at = await baked({ dimensions, resolution: side, seed: 5, channels });
      const count = side ** (dimensions - 1);
      for (const [channel, type] of types.entries()) {
        for (let axis = 0; axis < dimensions; axis++) {
          const plane = (place: number): number[] =>
            Array.from({ length: count }, (_, index) => {
              const texel = [index % side, Math.floor(index / side)].toSpliced(axis, 0, place) as Vec3;
              return at(texel)[channel] ?? NaN;
            });
          const planes = Array.from({ length: side }, (_, place) => plane(place));
          const step = (a: number, b: number): number =>
            average((planes[a] ?? []).map((value, index) => Math.abs(value - (planes[b]?.[index] ?? NaN))));
          const steepest = Math.max(...planes.slice(1).map((_, place) => step(place, place + 1)));
          assertBelow(step(side - 1, 0), 1.25 * steepest, `The step of ${type} over the edge of axis ${axis}`);
          assertAbove(step(side - 6, 0), 1.8 * steepest, `The same with five texels cut off, for ${type}`);
        }
      }
    });

    gpuTest(`is what the editor works out with no GPU, in ${dimensions}D`, async () => {
      const varied = [{ invert: true }, { range: [0.1, 0.7], gain: 0.8 }, { range: [0.3, 1.1], invert: true }, {}];
      const channels = types.map((type, index) => ({ type, frequency: 1 + index, octaves: 2, ...varied[index] }));
      const recipe = { dimensions, resolution: 18, seed: 0xffff_fff0, channels };
      const at = await baked(recipe);
      const noise = (await load({ [file]: recipe })).value as Noise;
      noise.channels.forEach((channel, index) => {
        const [pattern, level] = [patternOf(noise, channel, index), levelling(channel)];
        const errors = Array.from({ length: 18 ** dimensions }, (_, place) => {
          const texel: Vec3 = [place % 18, Math.floor(place / 18) % 18, Math.floor(place / 18 ** 2)];
          return Math.abs((at(texel)[index] ?? NaN) - level(pattern(texel)));
        });
        assertBelow(Math.max(...errors), 1e-4, `The largest difference in ${channel.type}`);
      });
    });
  }

  gpuTest('is whole when it takes several submits', async ({ device }) => {
    const channels = Array(4).fill({ type: 'curl', frequency: 3, octaves: 8 });
    const files = { [file]: { dimensions: 2, resolution: 768, channels } };
    let submits = 0;
    await watching(
      device.queue,
      'submit',
      () => submits++,
      () => exportTextures(folder.path(''), files),
    );
    assertAbove(submits, 2, 'Submits, with the one that reads it back');
    const noise = (await load(files)).value as Noise;
    const channel = noise.channels[0] ?? assert.fail();
    const { at } = readTexturePng(folder.path('a.noise.png'), '1x768+500+0');
    const pattern = patternOf(noise, channel, 0);
    for (let y = 0; y < 768; y++) assertNear(at(0, y)[0] ?? NaN, pattern([500, y, 0]), 0.002, `Row ${y}`);
  });
});

describe("a preset's noise", () => {
  const recipes = {
    '/lumps.storm-noise.json': { resolution: 8, channels: Array(4).fill({ frequency: 3, range: [0.35, 0.65] }) },
    '/pits.storm-noise.json': { resolution: 12, channels: Array(3).fill({ type: 'worley', range: [0.2, 0.4] }) },
  };
  const torn = { curves: { bodyCoverage: 0.55 } };
  const withNoise = (noise: Json, position = [0, 0]) => ({ position, changes: [{ ...torn, noise }] });
  const sceneWith = (storms: Json[], setting?: Json): Promise<Scene> => stormsScene(storms, setting, recipes);
  const custom = { shape: 'lumps.storm-noise.json', detail: 'pits.storm-noise.json', curl: 'lumps.storm-noise.json' };
  const edge = aimed([4000, -9000, 6000], [4000, 0, 6000], 1500);
  const shot = { width: 32, height: 32 };

  gpuTest('changes its storm in each of the three roles', async () => {
    const seen = (noise: Json) => look(sceneWith([withNoise(noise)]), { ...shot, camera: edge });
    const usual = await seen({});
    assert.equal(difference(usual, await seen({ shape: 'builtin:shape', curl: 'builtin:curl' })), 0);
    for (const [role, name] of Object.entries(custom)) {
      assertAbove(difference(usual, await seen({ [role]: name })), 0.002, `The change that ${role} makes`);
    }
  });

  gpuTest('is the same beside storms with other noise, which keep theirs', async () => {
    const away = [0, -90_000];
    const seen = (...storms: Json[]) => opacity(sceneWith(storms), edge, shot);
    const [own, usual] = [await seen(withNoise(custom)), await seen(withNoise({}))];
    const between = difference(own, usual);
    assertAbove(between, 0.03, 'The difference between the two');
    assertBelow(
      difference(own, await seen(withNoise(custom), withNoise({}, away))),
      0.03 * between,
      'The change in one',
    );
    assertBelow(
      difference(usual, await seen(withNoise({}), withNoise(custom, away))),
      0.03 * between,
      'That in the other',
    );
    const second = await seen(withNoise({}, away), withNoise(custom));
    assertBelow(difference(own, second), 0.3 * between, 'The change in the second place');
  });

  gpuTest('leaves the deck and the ground alone', async () => {
    const setting = { weather: [{ preset: { clouds: { coverage: 0.5 } } }] };
    const camera = aimed([0, -40_000, 300], [0, -60_000, 1500], 9000);
    const seen = (noise: Json) => look(sceneWith([withNoise(noise)], setting), { ...shot, camera });
    const usual = await seen({});
    assertAbove(
      difference(usual, await look(sceneWith([withNoise({})]), { ...shot, camera })),
      0.01,
      "The deck's part",
    );
    assertBelow(difference(usual, await seen(custom)), 1e-4, 'The change');
  });

  gpuTest('is baked alone when it is edited, with no compile, and freed when it is dropped', async ({ renderer }) => {
    const request = async (seed: number, noise: Json = custom) => {
      const files = { ...recipes, '/pits.storm-noise.json': { ...recipes['/pits.storm-noise.json'], seed } };
      return requestFor(await stormsScene([withNoise(noise)], {}, files), { ...shot, camera: edge });
    };
    await play(renderer, [await request(1, {})]);
    const usualBytes = renderer.gpuBytes;
    const before = await play(renderer, [await request(1)]);
    const start = { ...renderer.work };
    assert.notDeepEqual(await play(renderer, [await request(2)]), before);
    await play(renderer, [await request(2)]);
    const { noiseBakes, compiles, shapeBakes } = renderer.work;
    assert.deepEqual([noiseBakes, compiles, shapeBakes], [start.noiseBakes + 1, start.compiles, start.shapeBakes]);
    assert.deepEqual(await play(renderer, [await request(1)]), before);
    await play(renderer, [await request(1, {})]);
    assert.deepEqual([renderer.gpuBytes, renderer.work.noiseBakes], [usualBytes, start.noiseBakes + 2]);
  });
});
