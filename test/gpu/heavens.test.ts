import { meanLuma } from '../../engine/bench/statistics';
import type { Camera } from '../../engine/runtime/camera';
import { skyAt } from '../../engine/runtime/sky';
import { add, basisAlong, dot, scale } from '../../engine/runtime/vector';
import type { Vec3 } from '../../schemas/field';
import type { Scene } from '../../schemas/scene';
import { shippedPreset, stormsScene, type Json } from './fixtures';
import { gpuTest, inTurn } from './harness';
import { fromSouth, look, requestFor } from './look';
import { around, assertAbove, assertBelow, assertNear, difference, mean, type Picture } from './measure';

const moonlit = { weather: [{ preset: { moon: { intensity: 1 } } }] };
const skyOf = (clock: Json, setting: Json = moonlit): Promise<Scene> => stormsScene([], { clock, ...setting });
const at = (date: string, hour: number): Json => ({
  hour,
  place: { latitude: 35, longitude: -97, date, utcOffsetHours: -6 },
});
const toward = (direction: Vec3, fovDegrees: number): Camera => ({
  position: [0, 0, 2],
  target: add([0, 0, 2], scale(direction, 1000)),
  fovDegrees,
});

/** The area of what is bright, in pixels, and its middle in pixels right of and above that of the picture. */
function discIn(picture: Picture): { area: number; right: number; up: number } {
  const side = Math.sqrt(picture.length);
  const peak = Math.max(...picture.map(({ value }) => value));
  const lit = picture.flatMap(({ value }, index) => (value > 0.3 * peak ? index : []));
  const middle = (of: (index: number) => number): number =>
    lit.reduce((sum, index) => sum + of(index) + 0.5 - side / 2, 0) / lit.length;
  return { area: lit.length, right: middle((index) => index % side), up: -middle((index) => Math.floor(index / side)) };
}

describe('the sun, the moon and the stars', () => {
  // 48 pixels to a degree, so a disc of 0.53° covers 508.
  const discOf = async (scene: Scene, name: 'sun' | 'moon') =>
    discIn(await look(scene, { camera: toward(skyAt(scene, 0)[name], 1) }));

  gpuTest('the sun is drawn where it stands for a place and date, at its size', async () => {
    const disc = await discOf(await skyOf(at('2024-06-20', 16)), 'sun');
    assertNear(disc.area, 508, 30);
    assertBelow(Math.hypot(disc.right, disc.up), 0.5);
    assertNear(
      (await discOf(await skyOf({ hour: 10 }, { weather: [{ preset: { sun: { angularSize: 0.265 } } }] }), 'sun')).area,
      127,
      15,
    );
  });

  gpuTest('the moon has its phase, lit toward the sun, and lights the land by it', async () => {
    // Full on 23 April 2024, and at first quarter on the 15th.
    const [full, half] = await Promise.all([skyOf(at('2024-04-23', 23.5)), skyOf(at('2024-04-15', 21))]);
    const [whole, part] = await inTurn([full, half], (scene) => discOf(scene, 'moon'));
    assertNear(whole.area, 508, 50);
    assertNear(part.area / whole.area, 0.5, 0.08);
    const { sun, moon } = skyAt(half, 0);
    const { right, up } = basisAlong(moon);
    assertAbove(
      part.right * dot(sun, right) + part.up * dot(sun, up),
      0.95 * Math.hypot(part.right, part.up),
      'The offset toward the sun',
    );

    const fixed = { exposure: { mode: 'fixed', ev100: -2 } };
    const land = (clock: Json, setting: Json) =>
      look(skyOf(clock, { ...setting, ...fixed }), { camera: toward([0, 0.6, -0.8], 30), width: 8, height: 8 });
    const [bright, dim, dark] = await inTurn(
      [
        [at('2024-04-23', 23.5), moonlit],
        [at('2024-04-15', 21), moonlit],
        [at('2024-04-15', 21), {}],
      ],
      async ([clock, setting]) => mean(await land(clock, setting)),
    );
    assertNear((dim - dark) / (bright - dark), 0.12, 0.07, 'Half a moon over a full one');
  });

  gpuTest('the moon casts shadows', async () => {
    const scene = stormsScene([{}], { clock: { hour: 21 }, ...moonlit });
    const picture = await look(scene, { camera: fromSouth() });
    assertAbove(
      mean(picture, around(3000, 6000, 900)),
      1.5 * mean(picture, around(-3600, 6000, 900)),
      'The side toward the moon',
    );
  });

  gpuTest('stars show at night alone, and turn with the sky', async () => {
    const view = async (hour: number, follows: boolean): Promise<Picture> => {
      const scene = await skyOf(at('2024-01-11', hour), {});
      const [axis] = skyAt(follows ? scene : await skyOf(at('2024-01-11', 20), {}), 0).stars;
      return look(scene, { camera: toward(axis, 8), width: 64, height: 64 });
    };
    const peakOf = (picture: Picture): number => Math.max(...picture.map(({ value }) => value)) / mean(picture);
    const start = await view(20, true);
    assertAbove(peakOf(start), 1.5);
    assertBelow(peakOf(await view(14, true)), 1.15);
    assertBelow(difference(await view(20.02, true), start), 0.5 * difference(await view(20.02, false), start));
  });

  gpuTest(
    'a paced day of 1,080 frames never steps by 0.9 of luma at dusk or midnight, as an unpaced one does',
    async ({ renderer }) => {
      const largestStep = async (paced: boolean, hours: number[]): Promise<number> => {
        const steps = await inTurn(hours, async (hour) => {
          const scene = await stormsScene([{ changes: [shippedPreset] }], {
            layer: {},
            weather: [{ preset: 'builtin:fair' }],
            clock: { hour, hoursPerSecond: 24 / 36, paced },
          });
          const camera = { position: [-1000, -30_000, 40] as Vec3, target: [0, 0, 6000] as Vec3, fovDegrees: 45 };
          const [a, b] = await inTurn([0, 1 / 30], async (time) =>
            meanLuma(await renderer.renderStill(requestFor(scene, { camera, time, width: 48, height: 27 }))),
          );
          return Math.abs(a - b);
        });
        return Math.max(...steps);
      };
      // The moon takes over the shadows at 18:26.5.
      assertBelow(await largestStep(true, [17.8, 18, 18.15, 18.3, 18.437, 18.6, 18.9, 23.99]), 0.9);
      assertAbove(await largestStep(false, [18.15]), 0.9);
    },
  );
});
