import assert from 'node:assert/strict';
import { psnr } from '../../engine/bench/statistics';
import { skyAt } from '../../engine/runtime/sky';
import type { Scene } from '../../schemas/scene';
import { stormsScene, type Json, type Placed } from './fixtures';
import { gpuTest, inTurn } from './harness';
import { play } from './live';
import { aimed, fromAbove, fromSouth, look, opacity, requestFor } from './look';
import { annulus, around, assertAbove, assertBelow, assertNear, difference, extent, mean } from './measure';
import { withoutFollowing } from './without-following';

function under(clouds: Json, storms: Placed[] = [], setting: Json = {}): Promise<Scene> {
  return stormsScene(storms, { weather: [{ preset: { clouds } }], ...setting });
}

const wide = fromAbove(40_000, 2000);
/** From under the deck, so that the `light` view shows half the share of the sun that reaches the ground. */
const atGround = { camera: aimed([0, 0, 1200], [0, 0, 0], 9000), view: 'light' } as const;

describe('the deck', () => {
  gpuTest('covers the share of the sky that the weather says, flat or in volume, and none when off', async () => {
    for (const coverage of [0.15, 0.5, 0.85])
      assertNear(mean(await opacity(under({ coverage }), wide)), coverage, 0.08);
    assertAbove(mean(await opacity(under({ coverage: 1 }), wide)), 0.999);
    assert.equal(mean(await opacity(under({ coverage: 0 }), wide)), 0);
    const inMode = (mode: string): Promise<Scene> => under({ coverage: 0.5 }, [], { clouds: { mode } });
    assertNear(mean(await opacity(inMode('flat'), wide)), 0.5, 0.12);
    assert.equal(mean(await opacity(inMode('none'), wide)), 0);

    const level = aimed([0, 0, 2000], [0, 10_000, 2000], 3000);
    const [solid, flat] = await inTurn(['volumetric', 'flat'], (mode) => opacity(inMode(mode), level));
    assertAbove(
      mean(solid, ({ y }) => y > 2100 && y < 2500),
      0.3,
      'The cloud above its base',
    );
    assert.equal(
      mean(flat, ({ y }) => y > 2100),
      0,
    );
  });

  gpuTest('lies at its altitude', async () => {
    const top = async (altitude: number): Promise<number> =>
      mean(
        await opacity(under({ coverage: 1, altitude, thickness: 1000 }), aimed([0, 0, 4000], [0, 0, 9000], 500), {
          width: 8,
          height: 8,
        }),
      );
    assert.deepEqual([await top(2900), await top(4500)], [0, 1]);
  });

  gpuTest('drifts with the wind, and is followed', async (gpu) => {
    const scene = await under({ coverage: 0.4, wind: [200, -100] });
    const above = (east: number, north: number) => aimed([east, north, 30_000], [east, north, 2000], 5000);
    const start = await opacity(scene, above(0, 0));
    assertBelow(
      difference(await opacity(scene, above(1000, -500), { time: 5 }), start),
      0.03,
      'Against the drifted view',
    );
    assertAbove(difference(await opacity(scene, above(0, 0), { time: 5 }), start), 0.15, 'Against the same view');

    const run = Array.from({ length: 20 }, (_, step) =>
      requestFor(scene, {
        camera: above(0, 0),
        view: 'opacity',
        quality: 'high',
        width: 72,
        height: 72,
        time: step / 2,
      }),
    );
    const truth = await gpu.renderer.renderStill(run.at(-1) ?? assert.fail());
    const score = async (): Promise<number> => psnr(await play(gpu.renderer, [requestFor(scene), ...run]), truth);
    assertAbove(await score(), (await withoutFollowing(gpu, score)) + 1.5, 'Against history left in place, PSNR');
  });

  gpuTest('shadows the ground where it hides it from the sun, in every cascade', async () => {
    const scene = await under({ coverage: 0.5 });
    const [x, y, z] = skyAt(scene, 0).sun;
    for (const reach of [5000, 14_000, 45_000]) {
      // Straight down from under the base through a very wide lens, which sees the ground as on a map.
      const size = { width: 24, height: 24, quality: 'high' } as const;
      const light = await look(scene, { ...size, view: 'light', camera: aimed([0, 0, 1400], [0, 0, 0], reach) });
      // The deck is thin, so its shadow is its outline from above, moved along the light.
      const [east, north] = [(x / z) * 1900, (y / z) * 1900];
      const cover = await opacity(scene, aimed([east, north, 200_000], [east, north, 1900], reach), size);
      const lightWhere = (isCovered: boolean): number =>
        mean(light.filter((_, index) => (cover[index]?.value ?? NaN) > mean(cover) === isCovered));
      assertBelow(lightWhere(true), 0.7 * lightWhere(false), `The light under cloud within ${reach} m`);
    }
  });

  gpuTest('and a storm shadow and hide each other', async () => {
    const high = { coverage: 1, altitude: 12_000, thickness: 800 };
    const side = { camera: fromSouth(), view: 'light' } as const;
    const [open, roofed] = await inTurn([{}, high], async (clouds) =>
      mean(await look(under(clouds, [{}]), side), around(0, 6000, 2500)),
    );
    assertBelow(roofed, 0.4 * open, 'The light on a storm under the deck');

    // At 9 the sun is in the south-east.
    const morning = { clock: { hour: 9 } };
    const [alone, shaded] = await inTurn([[], [{}]], (storms) =>
      look(under({ coverage: 1 }, storms, morning), { camera: fromAbove(14_000, 2800), view: 'light' }),
    );
    assertBelow(
      mean(shaded, around(-7500, 4000, 1500)),
      0.3 * mean(alone, around(-7500, 4000, 1500)),
      'The deck in its shadow',
    );
    assertNear(
      mean(shaded, around(9000, -5000, 1500)),
      mean(alone, around(9000, -5000, 1500)),
      0.03,
      'The deck toward the sun',
    );

    const red = [{ changes: [{ lighting: { baseColor: [1, 0, 0] } }] }];
    const redness = async (altitude: number): Promise<number> => {
      const picture = await look(under({ coverage: 1, altitude, thickness: 800 }, red), { camera: fromAbove() });
      return mean(picture, annulus(0, 2000), 'red') / mean(picture, annulus(0, 2000), 'green');
    };
    assertAbove(await redness(3000), 4, 'The storm above the deck');
    assertBelow(await redness(12_000), 1.2, 'The storm under it');
  });

  gpuTest('clears around a storm, unless it is closed', async () => {
    const ring = async (coverage: number, stormClearing: number): Promise<number> =>
      mean(await opacity(under({ coverage, stormClearing }, [{}]), wide), annulus(9000, 20_000));
    assertAbove(await ring(0.3, 0), 0.15);
    assertBelow(await ring(0.3, 6), 0.01);
    assertAbove(await ring(1, 6), 0.99);
  });

  gpuTest('arrives behind a front', async () => {
    const front = { bearingDegrees: 90, speed: 1000, width: 4000 };
    const scene = stormsScene([], {
      weather: [{ preset: {} }, { time: 30, preset: { clouds: { coverage: 1 } }, front }],
    });
    for (const time of [20, 45]) {
      const picture = await opacity(scene, wide, { time });
      const edge = 1000 * (time - 30);
      assertNear(extent(picture, 'x')[1], edge, 3000, `The edge at ${time} s`);
      assertAbove(
        mean(picture, ({ x }) => x < edge - 4000),
        0.99,
      );
    }
    const wet = { clouds: { coverage: 1 }, rain: { intensity: 1 } };
    const ahead = async (preset: Json): Promise<number> => {
      const coming = stormsScene([], { weather: [{ preset: {} }, { time: 30, preset, front }] });
      return mean(await opacity(coming, aimed([0, 0, 400], [-25_000, 0, 0], 30), { time: 20, width: 8, height: 8 }));
    };
    assertAbove(await ahead(wet), 0.98, 'The curtain of rain under it');
    assertBelow(await ahead({ clouds: { coverage: 1 } }), 0.9, 'The view under a dry one');
    const shadow = await look(scene, { ...atGround, time: 30 });
    assertBelow(
      mean(shadow, ({ x }) => x < -4000),
      0.1 * mean(shadow, ({ x }) => x > 4000),
      'The ground behind it',
    );
  });

  gpuTest('looks the same 1,024 km out, where it repeats', async () => {
    const from = (east: number) => opacity(under({ coverage: 0.4 }), aimed([east, 0, 30], [east, 9000, 1500], 3000));
    const [home, far, aside] = await inTurn([0, 1_024_000, 9000], from);
    assertBelow(difference(far, home), 1e-3);
    assertAbove(difference(aside, home), 0.05);
  });
});
