import assert from 'node:assert/strict';
import { skyAt } from '../../engine/runtime/sky';
import { add, scale } from '../../engine/runtime/vector';
import type { Scene } from '../../schemas/scene';
import { stormsScene, type Json } from './fixtures';
import { gpuTest, inTurn } from './harness';
import { converge } from './live';
import { aimed, look, requestFor } from './look';
import {
  assertAbove,
  assertBelow,
  assertBetween,
  assertNear,
  assertRising,
  difference,
  mean,
  minus,
  type Picture,
} from './measure';

const fixed = { exposure: { mode: 'fixed', ev100: 14.5 }, clock: { hour: 13 } };
const inWeather = (preset: string | Json, setting: Json = {}): Promise<Scene> =>
  stormsScene([], { ...fixed, weather: [{ preset }], ...setting });
const changed = (builtin: string, changes: Json): Json => ({ extends: `builtin:${builtin}`, ...changes });

const down = { camera: aimed([0, 0, 60], [0, 0, 0], 60), width: 16, height: 16 };
/** A pixel's y is its elevation, in thousandths of a radian. */
const level = (reach: number, [east, north] = [0, 1000]) => ({ camera: aimed([0, 0, 30], [east, north, 30], reach) });
const rowAt = (picture: Picture, y: number, reach: number, channel?: 'red' | 'green' | 'blue'): number =>
  mean(picture, (pixel) => Math.abs(pixel.y - 30 - y) < reach, channel);
const noFall = { rain: { intensity: 0 } };

describe('weather', () => {
  gpuTest('builtin:storm at 13:00 leaves the ground about 44% of the sun', async () => {
    const share = async (preset: string | Json): Promise<number> =>
      2 * mean(await look(inWeather(preset), { ...down, view: 'light' }));
    assertNear(await share('builtin:storm'), 0.44, 0.01);
    assert.equal(await share('builtin:clear'), 1);
    assertNear(await share(changed('storm', { shadow: { sunThrough: 0.1 } })), 0.1, 0.01);
    // Rain would darken the ground itself.
    const [dry, clear] = await inTurn([changed('storm', noFall), 'builtin:clear'], async (preset) =>
      mean(await look(inWeather(preset), down)),
    );
    assertNear(dry / clear, 0.44, 0.04, 'The brightness of dry ground');
  });

  gpuTest('darkens the ground evenly as it blends in', async () => {
    const blend = (blendSeconds: number): Promise<Scene> =>
      stormsScene([], {
        ...fixed,
        weather: [{ preset: 'builtin:clear' }, { time: 0.5, preset: 'builtin:storm', blendSeconds }],
      });
    const country = { camera: aimed([0, 0, 600], [0, 0, 0], 14_000), view: 'light', width: 24, height: 24 } as const;
    const dropsOf = async (scene: Promise<Scene>): Promise<number[]> => {
      const shares = await inTurn(
        [0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10],
        async (step) => 2 * mean(await look(scene, { ...country, time: 0.49 + step })),
      );
      return shares.slice(1).map((share, step) => (shares[step] ?? NaN) - share);
    };
    for (const drop of await dropsOf(blend(10))) assertBetween(drop, -0.012, 0.13, 'The fall in a tenth of the blend');
    assertAbove(Math.max(...(await dropsOf(blend(0)))), 0.5, 'The fall of a cut');
  });

  gpuTest(
    'a fair sunset runs from orange at the horizon to blue above, which thick fog over the sky would hide',
    async () => {
      const warmths = async (preset: string | Json): Promise<number[]> => {
        const scene = inWeather(preset, {
          clock: { hour: 17.9 },
          exposure: {},
          clouds: { mode: typeof preset === 'string' ? 'none' : 'volumetric' },
        });
        const picture = await look(scene, level(700, [-1000, -300]));
        return [650, 200, 25].map((y) => rowAt(picture, y, 20, 'red') / rowAt(picture, y, 20, 'blue'));
      };
      const fair = await warmths('builtin:fair');
      assertRising(fair, 1.5);
      assert.ok((fair[0] ?? NaN) < 1 && (fair[2] ?? NaN) > 4, `${fair}`);
      const [high = NaN, , low = NaN] = await warmths({ extends: 'builtin:storm' });
      assertBelow(low / high, 1.3, 'The gradient in rain');
    },
  );

  gpuTest('a rainy skyline has no bright rim, as it has when dry fog leaves the sky alone', async () => {
    const stepOf = async (changes: Json): Promise<number> => {
      const picture = await look(inWeather(changed('storm', changes)), { ...level(40), width: 16, height: 48 });
      const rows = Array.from({ length: 48 }, (_, row) => mean(picture.slice(16 * row, 16 * row + 16)));
      return Math.max(...rows.slice(16, 28)) / mean(picture.slice(0, 16 * 12));
    };
    assertBelow(await stepOf({}), 1.04, 'The brightest row at the skyline over the sky above');
    assertAbove(
      await stepOf({
        ...noFall,
        clouds: { coverage: 0.3 },
        fog: { density: 0.001, heightFalloff: 5, emission: [1, 1, 1] },
      }),
      1.3,
    );
  });

  gpuTest('fog hides the land up to its cut-off, and in dry weather leaves the sky alone', async () => {
    const view = (fog: Json) => look(inWeather({ fog: { heightFalloff: 100, ...fog } }), level(200));
    const [clear, foggy, cut] = await inTurn([{}, { density: 0.003 }, { density: 0.003, cutoffDistance: 100 }], view);
    const land = ({ y }: { y: number }): boolean => y < 20 && y > 0;
    assertAbove(difference(foggy, clear, land), 2 * difference(cut, clear, land));
    assert.equal(
      difference(foggy, clear, ({ y }) => y > 50),
      0,
    );
  });

  gpuTest('nothing glows on a moonless night: not far cloud, a flat layer, rain or snow', async () => {
    const dark = { moon: { intensity: 0 } };
    const night = (preset: Json, mode = 'volumetric') =>
      look(inWeather(preset, { clock: { hour: 0 }, exposure: {}, clouds: { mode } }), {
        ...level(300),
        width: 32,
        height: 32,
      });
    const sky = rowAt(await night(changed('clear', dark)), 100, 90);
    const scattered = changed('fair', { ...dark, clouds: { coverage: 0.6 } });
    const brightest = (picture: Picture): number =>
      Math.max(...Array.from({ length: 32 }, (_, row) => mean(picture.slice(32 * row, 32 * row + 32))));
    for (const [preset, mode] of [
      [scattered],
      [scattered, 'flat'],
      [changed('storm', dark)],
      [changed('snow', dark)],
    ] as [Json, string?][]) {
      assertBelow(brightest(await night(preset, mode)), 1.4 * sky, `${preset.extends} ${mode}`);
    }
    assertAbove(
      brightest(await night(changed('storm', { ...dark, fog: { emission: [1, 0.5, 0.1] } }))),
      2 * sky,
      'Fog that gives off light',
    );
  });

  for (const [name, builtin] of [
    ['rain', 'storm'],
    ['snow', 'snow'],
  ] as const) {
    gpuTest(
      `${name} falls from a coverage of 0.8, in the scene's light, and keeps a playing picture awake`,
      async ({ renderer }) => {
        const shot = { camera: aimed([0, 0, 200], [0, 100, 100], 60), width: 96, height: 96 };
        const flecks = async (changes: Json, setting: Json = {}): Promise<number> => {
          const scene = inWeather(changed(builtin, changes), setting);
          return difference(...(await inTurn([0, 0.05], (time) => look(scene, { ...shot, time }))));
        };
        const falling = await flecks({});
        assertBelow(await flecks({ clouds: { coverage: 0.79 } }), 0.15 * falling);
        assertBelow(await flecks({}, { clock: { hour: 17.9 } }), 0.15 * falling, 'At dusk');
        const request = requestFor(await inWeather(`builtin:${builtin}`));
        converge(renderer, request);
        assert.ok(!renderer.isConverged({ ...request, time: 0.01 }));
      },
    );
  }

  gpuTest("a storm's shadow dims the drops that the sun would light", async () => {
    const core = (strength: number): Json => ({
      structure: { rainCore: { strength, radius: 0.3, offset: [1.6, 0] } },
      motion: { enabled: false },
    });
    const flecks = async (strength: number, hour: number): Promise<number> => {
      const scene = stormsScene([{ changes: [core(strength)] }], { ...fixed, clock: { hour } });
      // At the ground under the sun, where lit drops glitter.
      const toSun = add(scale(skyAt(await scene, 0).sun, 100), [0, 25, -32]);
      const camera = aimed([7000, 0, 20], add([7000, 0, 20], toSun), 15);
      return difference(...(await inTurn([0, 0.05], (time) => look(scene, { camera, time, width: 96, height: 96 }))));
    };
    assert.equal(await flecks(0, 6.6), 0);
    assertAbove(await flecks(0.5, 6.6), 2 * (await flecks(0.5, 17.4)));
  });

  gpuTest('rain darkens the ground over its accumulation time, and snow spreads over it', async () => {
    const over = async (changes: Json, times: number[]): Promise<Picture[]> => {
      const closed = { clouds: { coverage: 1 }, shadow: { sunThrough: 0.5 } };
      const scene = stormsScene([], {
        ...fixed,
        weather: [{ preset: closed }, { time: 1, blendSeconds: 0, preset: { ...closed, ...changes } }],
      });
      return inTurn(times, (time) => look(scene, { ...down, camera: aimed([0, 0, 60], [0, 0, 0], 200), time }));
    };
    const [soaked, damp, dry] = (await over({ rain: { intensity: 1, size: 0.1 } }, [200, 16, 1.1])).map((picture) =>
      mean(picture, undefined, 'green'),
    );
    assertRising([soaked ?? NaN, damp ?? NaN, dry ?? NaN], 1.04);
    const [bare, patchy, white] = await over(
      { snow: { intensity: 1, size: 0.1, accumulationSeconds: 100 } },
      [1.1, 12, 900],
    );
    assert.ok(bare && patchy && white);
    assertRising([mean(bare), mean(patchy), mean(white)], 1.3);
    const gains = minus(patchy, bare).map(({ value }) => value / (mean(white) - mean(bare)));
    assert.ok(Math.max(...gains) > Math.min(...gains) + 0.25, `From ${Math.min(...gains)} to ${Math.max(...gains)}`);
  });

  gpuTest('each light and each part of the air answers to its key', async () => {
    const view = (preset: Json) => look(inWeather(preset), { ...level(300), width: 16, height: 16 });
    const plain = await view({});
    const sky = (picture: Picture, channel?: 'red' | 'blue'): number => rowAt(picture, 200, 80, channel);
    assertNear(mean(await view({ sun: { intensity: 0.5 } })) / mean(plain), 0.5, 0.01);
    const warm = await view({ sun: { temperature: 3500 } });
    assertAbove(sky(warm, 'red') / sky(warm, 'blue'), (1.8 * sky(plain, 'red')) / sky(plain, 'blue'));
    assertBelow(sky(await view({ atmosphere: { rayleigh: 0.2 } }), 'blue'), 0.6 * sky(plain, 'blue'));
    assertAbove(sky(await view({ atmosphere: { mieScattering: 6 } }), 'red'), 1.2 * sky(plain, 'red'));
    assertBelow(sky(await view({ atmosphere: { multipleScattering: 0 } })), 0.9 * sky(plain));
    for (const change of [{ skyLight: { intensity: 3 } }, { atmosphere: { aerialPerspective: 8 } }]) {
      const picture = await view(change);
      assert.equal(sky(picture), sky(plain));
      assertAbove(rowAt(picture, -30, 25), 1.1 * rowAt(plain, -30, 25));
    }
  });
});
