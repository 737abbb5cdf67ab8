import assert from 'node:assert/strict';
import { builtinReferences } from '../../schemas/builtins';
import { defaultPreset } from '../../schemas/preset';
import { plainScene, withAnvil, type Json } from './fixtures';
import { gpuTest, inTurn } from './harness';
import { aimed, fromAbove, fromSouth, look, opacity } from './look';
import {
  assertAbove,
  assertBelow,
  assertNear,
  assertRising,
  centroid,
  difference,
  extent,
  mean,
  minus,
} from './measure';
import type { Picture, Region } from './measure';

const part = (name: string, keys: Json): Json => ({ structure: { [name]: { strength: 1, ...keys } } });
const between =
  (low: number, high: number): Region =>
  ({ y }) =>
    y > low && y < high;

/** The plain storm is 5 km in radius and reaches from 1 to 11 km, with the wind blowing east. */
const side = (changes: Json[], reach = 8000, setting: Json = {}): Promise<Picture> =>
  opacity(plainScene(changes, setting), fromSouth(reach));
const plan = (changes: Json[], reach: number): Promise<Picture> => opacity(plainScene(changes), fromAbove(reach));

/** The gap under the base, through a long lens. */
const gap = (changes: Json[], setting: Json = {}, east = 0, reach = 1500): Promise<Picture> =>
  opacity(plainScene(changes, setting), aimed([east, -20_000, 500], [east, 0, 500], reach));

describe('structure', () => {
  const otherKeys: Record<string, Json> = {
    tilt: { degrees: 40 },
    anvilPlume: { length: 4, spread: 5, fibers: 0.1 },
    overshoot: { height: 0.4, radius: 0.3 },
    striations: { height: 0.7, plates: 9 },
    wallCloud: { radius: 0.6, drop: 0.9, offset: [0.2, 0.1] },
    funnel: { radius: 0.12, bend: -0.5 },
    rainCore: { radius: 1.5, offset: [0.5, -0.5] },
    mammatus: { size: 1900, coverage: 1 },
    flankingLine: { towers: 2, height: 0.8, length: 0.5, degrees: 90 },
  };
  for (const name of Object.keys(defaultPreset.structure)) {
    gpuTest(`${name} at strength 0 is exactly absent, whatever its other keys say`, async () => {
      const drawn = (keys: Json): Promise<Picture> => look(plainScene([withAnvil, part(name, keys)]));
      const without = await drawn({ strength: 0 });
      assert.equal(difference(await drawn({ ...otherKeys[name], strength: 0 }), without), 0);
      assertAbove(difference(await drawn(otherKeys[name]), without), 1e-5);
    });
  }

  gpuTest('tilt carries the top downwind by height × tan(strength × degrees), and leaves the base', async () => {
    const middle = (picture: Picture, band: Region): number => centroid(picture.filter(band)).x;
    const upright = await side([], 11_000);
    for (const [windDegrees, sign] of [
      [90, 1],
      [270, -1],
    ]) {
      const leaning = await side([{ shape: { windDegrees } }, part('tilt', { strength: 0.5, degrees: 40 })], 11_000);
      assertNear(middle(leaning, between(9000, 10_000)) - middle(upright, between(9000, 10_000)), sign * 3500, 600);
      assertNear(middle(leaning, between(1200, 2000)), middle(upright, between(1200, 2000)), 600);
    }
  });

  gpuTest('the plume streams downwind in proportion to the radius, and needs an anvil', async () => {
    const plume = part('anvilPlume', { length: 6, fibers: 0 });
    for (const radius of [2500, 5000]) {
      const [south, north] = extent(await plan([withAnvil, plume, { shape: { radius, windDegrees: 0 } }], 45_000), 'y');
      assertNear(north / radius, 7, 1.3, 'The downwind reach in radii');
      assertAbove(south / radius, -2, 'The upwind reach in radii');
    }
    assert.equal(difference(await plan([plume], 45_000), await plan([], 45_000)), 0);
  });

  gpuTest('the overshoot rises above the top by its share of the layer', async () => {
    for (const height of [6000, 10_000]) {
      const top = async (changes: Json[]): Promise<number> =>
        extent(await side([withAnvil, ...changes], 10_000, { layer: { bottom: 1000, height } }), 'y')[1];
      assertBelow(await top([]), 1000 + 1.15 * height);
      assertNear(await top([part('overshoot', { height: 0.35 })]), 1000 + 1.35 * height, 0.12 * height);
    }
  });

  gpuTest('striations band the lower tower, and leave the top alone', async () => {
    const shot = {
      camera: aimed([0, -30_000, 3000], [0, 0, 3000], 1800),
      width: 64,
      height: 64,
      quality: 'medium',
    } as const;
    const banding = async (strength: number): Promise<number> => {
      const picture = await look(plainScene(part('striations', { strength, height: 0.6, plates: 8 })), shot);
      const step = (by: number): number => difference(picture.slice(by), picture.slice(0, -by));
      return step(2 * 64) / step(2);
    };
    assertAbove(await banding(1), 1.8 * (await banding(0)), 'Change up the wall over change across it');
    const [plain, striated] = await inTurn([0, 1], (strength) => side([part('striations', { strength, height: 0.3 })]));
    assertBelow(difference(plain, striated, between(6500, 14_000)), 0.002);
    assertAbove(difference(plain, striated, between(1000, 3000)), 0.01);
  });

  gpuTest("the wall cloud hangs by its share of the base's altitude, at its offset", async () => {
    for (const bottom of [1000, 1800]) {
      const setting = { layer: { bottom, height: 10_000 } };
      const wall = part('wallCloud', { drop: 0.6, radius: 0.2, offset: [0.3, 0] });
      const added = minus(await gap([wall], setting, 1500), await gap([], setting, 1500));
      assertNear(extent(added, 'y')[0], 0.4 * bottom, 0.2 * bottom);
      assertNear(centroid(added).x, 1500, 450);
    }
  });

  gpuTest('the wall cloud turns, though the base above it is masked', async () => {
    const moved = async (motion: Json): Promise<number> => {
      const scene = plainScene([part('wallCloud', { drop: 0.7 }), { motion: { heightFeather: 0.08, ...motion } }]);
      const camera = aimed([0, -20_000, 500], [0, 0, 500], 1500);
      return difference(await opacity(scene, camera), await opacity(scene, camera, { time: 60 }), between(0, 700));
    };
    assertAbove(await moved({ heightMin: 0.3 }), 0.005);
    assertBelow(await moved({ heightMin: 1 }), 1e-4, 'With an empty band, the change');
  });

  gpuTest('the funnel descends with its strength, to the ground', async () => {
    const bare = await gap([]);
    const tips = await inTurn(
      [1, 0.6, 0.3],
      async (strength) => extent(minus(await gap([part('funnel', { strength, radius: 0.04, bend: 0 })]), bare), 'y')[0],
    );
    assertBelow(tips[0], 100);
    assertRising(tips, 1.3);
  });

  gpuTest('rain reaches the ground downwind, apart from the updraft, and thickens with strength', async () => {
    const low = between(100, 600);
    const covers = await inTurn([0.3, 1], async (strength) => {
      const picture = await gap([part('rainCore', { strength, radius: 0.6, offset: [1.5, 0] })], {}, 4000, 8000);
      assert.equal(
        mean(picture, (pixel, index) => low(pixel, index) && pixel.x < 2500),
        0,
      );
      return mean(picture, (pixel, index) => low(pixel, index) && Math.abs(pixel.x - 7200) < 1500);
    });
    assertAbove(covers[1], 0.5);
    assertRising(covers, 1.2);
  });

  gpuTest('mammatus hang under the anvil, and not above it', async () => {
    const pouches = part('mammatus', { size: 2000, coverage: 1 });
    const added = minus(await side([withAnvil, pouches], 11_000), await side([withAnvil], 11_000));
    assertAbove(mean(added, between(6000, 9000)), 0.01);
    assertBelow(Math.abs(mean(added, between(10_500, 13_000))), 0.002);
  });

  gpuTest('the flanking line steps up toward the tower from upwind, and mirrors with the spin', async () => {
    const line = part('flankingLine', { towers: 4, height: 0.6, length: 2, degrees: 0 });
    const picture = await side([line], 17_000);
    const tops = [-14_000, -10_000, -6000].map((at) => extent(picture, 'y', ({ x }) => Math.abs(x - at) < 1500)[1]);
    assertRising(tops, 1.1);
    const swung = await inTurn([false, true], async (clockwise) => {
      const changes = [line, part('flankingLine', { degrees: 60 }), { shape: { clockwise } }];
      return centroid((await plan(changes, 17_000)).filter(({ radius }) => radius > 7000)).y;
    });
    assertBelow(swung[0], -6000);
    assertAbove(swung[1], 6000);
  });

  gpuTest('a storm with no body has no parts', async () => {
    const all = {
      structure: Object.fromEntries(Object.keys(defaultPreset.structure).map((name) => [name, { strength: 1 }])),
    };
    assert.equal(mean(await side([all, { curves: { bodyCoverage: 0 } }], 20_000)), 0);
    assertAbove(mean(await side([all], 20_000)), 0.05);
  });

  gpuTest('no two built-in presets look alike', async () => {
    const names = builtinReferences('preset').filter((name) => name !== 'builtin:default');
    assertAbove(names.length, 7);
    const pictures = await inTurn(names, (name) => look(plainScene({ extends: name })));
    pictures.forEach((a, i) =>
      pictures.slice(0, i).forEach((b, j) => assertAbove(difference(a, b), 0.02, `${names[i]} against ${names[j]}`)),
    );
  });
});
