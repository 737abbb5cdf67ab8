import assert from 'node:assert/strict';
import { psnr } from '../../engine/bench/statistics';
import type { FrameRequest } from '../../engine/renderer/renderer';
import { buildingsNear } from '../../engine/runtime/farms';
import { skyAt } from '../../engine/runtime/sky';
import { add } from '../../engine/runtime/vector';
import type { Vec3 } from '../../schemas/field';
import { night, plainScene, stormsScene } from './fixtures';
import { gpuTest, inTurn, patched, session } from './harness';
import { play } from './live';
import { aimed, fromSouth, opacity, requestFor } from './look';
import { assertAbove, assertBelow, assertNear, average, centroid } from './measure';

const bolt = { strikeProbability: 1, strikeRadius: [0, 0], strikeTilt: 0, duration: 2, repeatDelay: [3, 3] };
const rainy = {
  weather: [{ preset: { clouds: { coverage: 0.9 }, rain: { intensity: 1 }, shadow: { sunThrough: 0.5 } } }],
};

async function atFarm(): Promise<FrameRequest> {
  const scene = await plainScene({}, { terrain: { farms: true }, ...rainy });
  const { position } = buildingsNear(scene, [30_000, 0], 1)[0] ?? assert.fail();
  return requestFor(scene, { camera: aimed(add(position, [40, 10, 6]), add(position, [0, 0, 6]), 14) });
}

async function atStrike(): Promise<FrameRequest> {
  const camera = aimed([0, -5000, 2], [0, 0, 600], 900);
  return requestFor(await plainScene({ lightning: bolt }, { ...night, cues: [{ time: 3, action: 'playLightning' }] }), {
    camera,
    time: 3.4,
  });
}

const shots = {
  'a storm behind hills': async () =>
    requestFor(await plainScene({}, { terrain: { hills: 900, hillShare: 1 } }), {
      camera: aimed([0, -25_000, 1200], [0, 0, 2000], 7000),
    }),
  'a farm in the rain': atFarm,
  'a bolt and its bloom': atStrike,
};

const largestGap = (a: Uint8Array, b: Uint8Array): number =>
  a.reduce((most, value, at) => Math.max(most, Math.abs(value - (b[at] ?? NaN))), 0);

describe('a still in tiles', () => {
  for (const [title, shot] of Object.entries(shots)) {
    gpuTest(`is the same as in one piece, for ${title}`, async ({ renderer }) => {
      const request = { ...(await shot()), width: 61, height: 45 };
      const bands = [];
      for await (const band of renderer.renderBands(request, 'display', { tilePixels: 800 })) bands.push(band);
      assert.deepEqual(
        bands.map(({ length }) => length / (4 * 61)),
        [24, 21],
      );
      // At the picture's own edge a tile sees past it, and so a little more.
      const inner = (bytes: Uint8Array): Uint8Array =>
        bytes.filter((_, at) =>
          [(at >> 2) % 61, 60 - ((at >> 2) % 61), (at >> 2) / 61, 45 - (at >> 2) / 61].every((away) => away > 6),
        );
      const whole = await renderer.renderStill(request);
      assertBelow(largestGap(inner(Buffer.concat(bands)), inner(whole)), 2, 'The largest difference');
      assertAbove(largestGap(whole.subarray(4), whole), 20, 'The largest difference of a picture a pixel aside');
    });
  }

  gpuTest(
    'stops sampling where it has settled, in the same places, and loses next to nothing',
    async ({ renderer, qualities }) => {
      const request = requestFor(await plainScene(), { quality: 'high', width: 48, height: 32 });
      const drawn = (tolerance?: number) => patched(qualities.high, { tolerance }, () => renderer.renderStill(request));
      const [usual, thorough, hasty] = await inTurn([qualities.high.tolerance, undefined, 10], drawn);
      assertAbove(psnr(usual, thorough), 55);
      assertBelow(psnr(hasty, thorough), 53);
      assertAbove(psnr(await renderer.renderStill(request, 'display', { tilePixels: 800 }), usual), 65);
    },
  );

  gpuTest('can be wider than a texture', async ({ renderer }) => {
    const camera = aimed([0, 0, 30_000], [0, 0, 6000], 0.1);
    const request = requestFor(await plainScene(), { camera, width: 16_384, height: 1, view: 'opacity' });
    assert.ok((await renderer.renderStill(request)).filter((value) => value === 255).length === 4 * 16_384);
  });

  gpuTest('takes its turn among others, and one that is cancelled holds none of them up', async ({ renderer }) => {
    const requests = await inTurn([0, 40], async (time) =>
      requestFor(await plainScene(), { time, width: 32, height: 32 }),
    );
    const alone = await inTurn(requests, (request) => renderer.renderStill(request));
    const cancel = new AbortController();
    const options = { tilePixels: 64, signal: cancel.signal, onProgress: () => cancel.abort() };
    const cancelled = assert.rejects(renderer.renderStill(requests[0], 'display', options), { name: 'AbortError' });
    assert.deepEqual(await Promise.all(requests.map((request) => renderer.renderStill(request))), alone);
    assert.notDeepEqual(alone[0], alone[1]);
    await cancelled;
  });
});

describe('a camera', () => {
  gpuTest('rolls with `up`, and slides its picture with `shift`', async ({ renderer }) => {
    const scene = await plainScene();
    const camera = aimed([0, 0, 100_000], [6000, 0, 6000], 14_000);
    const middleOf = async (changes: object) => centroid(await opacity(scene, { ...fromSouth(16_000), ...changes }));
    const [plain, shifted] = await inTurn([{}, { shift: [0.25, 0.125] }], middleOf);
    assertNear(shifted.x - plain.x, -8000, 300);
    assertNear(shifted.y - plain.y, -4000, 300);
    const [upright, overturned] = await inTurn([1, -1], (north) => opacity(scene, { ...camera, up: [0, north, 0] }));
    assertBelow(centroid(upright).x, 1000);
    assertNear(centroid(overturned).x - 6000, 6000 - centroid(upright).x, 200);

    const request = requestFor(scene, { view: 'opacity', camera: fromSouth(16_000) });
    const sliding = Array.from({ length: 24 }, (_, step) => ({
      ...request,
      camera: { ...request.camera, shift: [step / 100, 0] as [number, number] },
    }));
    assertAbove(psnr(await play(renderer, sliding), await renderer.renderStill(sliding[23] ?? request)), 20);
  });
});

describe('a panorama', () => {
  /** The green of each pixel. */
  async function panorama(request: FrameRequest, width: number, toward: Vec3 = [0, 1, 0]): Promise<number[][]> {
    const camera = { ...request.camera, target: add(request.camera.position, toward) };
    const { renderer } = await session();
    const whole = { ...request, camera, width, height: width / 2, isPanorama: true };
    const floats = new Float32Array((await renderer.renderStill(whole, 'linear')).buffer);
    return Array.from({ length: width / 2 }, (_, y) =>
      Array.from({ length: width }, (_, x) => floats[4 * (y * width + x) + 1] ?? NaN),
    );
  }

  gpuTest('has no seam, even with a bolt on it', async () => {
    const request = await atStrike();
    const [ahead, behind] = [await panorama(request, 128), await panorama(request, 128, [0, -1, 0])];
    const turned = behind.flatMap((row) => [...row.slice(64), ...row.slice(0, 64)]);
    const skyline = ahead[30] ?? [];
    assertNear(skyline.indexOf(Math.max(...skyline)), 63.5, 3, 'The column of the bolt');
    assertBelow(
      Math.max(...ahead.flat().map((value, at) => Math.abs(value - (turned[at] ?? NaN)) / (value + 0.01))),
      0.05,
    );
  });

  gpuTest('has the sun where it stands, with all its light at any size, and finite however it is exposed', async () => {
    const sunIn = async (width: number, bias: number) => {
      const scene = await stormsScene([], { clock: { hour: 9.5 }, exposure: { bias } });
      const pixels = (await panorama(requestFor(scene), width)).flatMap((row, y) =>
        row.map((value, x) => {
          const [bearing, elevation] = [x + 0.5 - width / 2, width / 4 - y - 0.5].map(
            (pixels) => (2 * Math.PI * pixels) / width,
          ) as [number, number];
          return {
            value,
            bearing,
            elevation,
            light: (value * Math.cos(elevation) * ((2 * Math.PI) / width) ** 2) / 2 ** bias,
          };
        }),
      );
      const [east, north, up] = skyAt(scene, 0).sun;
      const peak = Math.max(...pixels.map(({ value }) => value));
      const disc = pixels.filter(({ value }) => value > peak / 2);
      assertNear(average(disc.map(({ bearing }) => bearing)), Math.atan2(east, north), 0.04);
      assertNear(average(disc.map(({ elevation }) => elevation)), Math.asin(up), 0.04);
      assertBelow(peak, 4e4);
      const lightOf = (some: typeof pixels): number => some.reduce((sum, { light }) => sum + light, 0);
      return {
        sun: lightOf(pixels.filter(({ value }) => value > peak / 50)),
        sky: lightOf(pixels.filter(({ value, elevation }) => value <= peak / 50 && elevation > 0)),
      };
    };
    const [small, large] = [await sunIn(64, 0), await sunIn(160, 8)];
    assertNear(small.sun / large.sun, 1, 0.06);
    assertAbove(large.sun / large.sky, 2, 'The light of the sun over that of a clear sky');
  });
});
