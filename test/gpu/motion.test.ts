import assert from 'node:assert/strict';
import { plainScene, withAnvil, type Json } from './fixtures';
import { gpuTest, inTurn } from './harness';
import { fromSouth, opacity } from './look';
import { annulus, assertAbove, assertBelow, assertNear, assertRising, difference, type Picture } from './measure';
import { sheet, turnBetween } from './sheet';

const atTimes = <const Times extends number[]>(motion: object, times: Times) =>
  inTurn(times, (time) => sheet({ motion }, time));

describe('motion', () => {
  const turns: [string, Json, number][] = [
    ['anticlockwise from above, at the speed of the ring', { motion: { rings: [{ speed: 3, skew: 0 }] } }, 60],
    ['the other way with shape.clockwise', { shape: { clockwise: true } }, -20],
    ['faster by timeScale', { motion: { timeScale: 2.5 } }, 50],
    ['less by strength', { motion: { strength: 0.5 } }, 10],
    ['by carrierMultiplier', { motion: { carrierMultiplier: 2, erosionMultiplier: 2, curlMultiplier: 2 } }, 40],
  ];
  for (const [title, changes, degrees] of turns) {
    gpuTest(`turns ${title}`, async () => {
      assertNear(await turnBetween(await sheet(changes, 0), await sheet(changes, 20)), degrees, 2, 'The turn in 20 s');
    });
  }

  gpuTest('stands still when disabled, at strength 0, at timeScale 0 and at a negative speed', async () => {
    const start = await sheet();
    for (const motion of [{ enabled: false }, { strength: 0 }, { timeScale: 0 }, { rings: [{ speed: -3, skew: 0 }] }]) {
      assert.equal(difference(await sheet({ motion }, 50), start), 0, JSON.stringify(motion));
    }
    assertAbove(difference(await sheet({}, 50), start), 0.03);
  });

  gpuTest('keeps skew as a standing twist with motion off', async () => {
    const skewed = { enabled: false, rings: [{ speed: 1, skew: 40 }] };
    const [start, later] = await atTimes(skewed, [0, 50]);
    assert.equal(difference(start, later), 0);
    assertNear(await turnBetween(await sheet(), start), 40, 2, 'The twist');
  });

  gpuTest('blends skew between the centres of rings', async () => {
    // The centres are at 0.05 and 0.45.
    const rings = [{ end: 0.1, skew: 0 }, { end: 0.8, skew: 40 }, { skew: 40 }];
    const [plain, skewed] = [await sheet(), await sheet({ motion: { rings } })];
    assertNear(await turnBetween(plain, skewed, 0.125, 0.175), 10, 3, 'The twist at 0.15');
    assertNear(await turnBetween(plain, skewed, 0.325, 0.375), 30, 3, 'The twist at 0.35');
  });

  gpuTest('shearGain twists the centre most, and nothing at radiusScale', async () => {
    const [plain, sheared] = await inTurn([0, 1], (shearGain) => sheet({ motion: { shearGain, radiusScale: 0.35 } }));
    assertRising(
      [2, await turnBetween(plain, sheared, 0.175, 0.225), await turnBetween(plain, sheared, 0.06, 0.11)],
      1.3,
    );
    assertBelow(difference(plain, sheared, annulus(0.375, 0.45)), 0.001);
  });

  gpuTest('turns nothing beyond radiusScale, and eases off over radialFeather', async () => {
    const [start, sharp] = await atTimes({ radiusScale: 0.3 }, [0, 40]);
    assertNear(await turnBetween(start, sharp, 0.075, 0.275), 40, 2);
    assertBelow(difference(start, sharp, annulus(0.325, 0.45)), 1e-4);
    const [softStart, soft] = await atTimes({ radiusScale: 0.3, radialFeather: 0.25 }, [0, 40]);
    const rim = annulus(0.25, 0.285);
    assertBelow(difference(softStart, soft, rim), 0.4 * difference(start, sharp, rim));
  });

  gpuTest('turns only between heightMin and heightMax, which leaves the base and the anvil still', async () => {
    const changeIn = async (motion: object): Promise<(low: number, high: number) => number> => {
      const thin = { density: { amount: 0.0003 }, curves: { bodyCoverage: 0.6 }, motion };
      const [start, later]: [Picture, Picture] = await inTurn([0, 60], (time) =>
        opacity(plainScene([withAnvil, thin]), fromSouth(), { time }),
      );
      return (low, high) => difference(start, later, ({ y }) => y > low && y < high);
    };
    const everywhere = await changeIn({});
    const banded = await changeIn({ heightMin: 0.3, heightMax: 0.6 });
    const feathered = await changeIn({ heightMin: 0.3, heightMax: 0.6, heightFeather: 0.5 });
    for (const [low, high] of [
      [1000, 2800],
      [8200, 11_000],
    ] as const) {
      assertAbove(everywhere(low, high), 0.002);
      assertBelow(banded(low, high), 0.02 * everywhere(low, high), `The change from ${low} to ${high} m`);
    }
    assertAbove(banded(4500, 6500), 0.5 * everywhere(4500, 6500));
    assertBelow(feathered(4500, 6500), 0.5 * banded(4500, 6500));
  });

  gpuTest('turns each band of noise by its own multiplier', async () => {
    const held = { carrierMultiplier: 0, erosionMultiplier: 0, curlMultiplier: 0 };
    const start = await sheet({ motion: held });
    assert.equal(difference(await sheet({ motion: held }, 60), start), 0);
    for (const band of Object.keys(held)) {
      assertAbove(difference(await sheet({ motion: { ...held, [band]: 1 } }, 60), start), 0.001, band);
    }
  });

  const unevenBands = { carrierMultiplier: 1.3, erosionMultiplier: 1.08, curlMultiplier: 1.12 };
  for (const [title, time] of [
    ['as the ring passes 360°', 360],
    ['ten hours in', 36_000],
  ] as const) {
    gpuTest(`is as smooth ${title} as at the start`, async () => {
      const [early, late] = await inTurn([1, time], async (middle) =>
        difference(...(await atTimes(unevenBands, [middle - 0.25, middle + 0.25]))),
      );
      assertAbove(early, 0);
      assertNear(late / early, 1, 0.5, 'The ratio of the changes in half a second');
    });
  }
});
