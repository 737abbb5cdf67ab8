import assert from 'node:assert/strict';
import type { Vec3 } from '../../schemas/field';
import { plainScene, type Json } from './fixtures';
import { gpuTest, inTurn } from './harness';
import { fromAbove, look, opacity } from './look';
import { annulus, assertAbove, assertBelow, assertNear, average, difference, mean, minus } from './measure';
import type { Picture, Region } from './measure';
import { sheet, turnBetween } from './sheet';

const transitions = ['resultBlend', 'speedBlend', 'jitteredBoundary'] as const;
const twoRings = [
  { end: 0.2, speed: 3, skew: 0 },
  { speed: 1, skew: 0 },
];

describe('rings', () => {
  const eachTransition = (boundaryOverlap: number) =>
    inTurn(transitions, (transition) => sheet({ motion: { rings: twoRings, boundaryOverlap, transition } }, 30));

  gpuTest('each turn at their own speed, out to a share of the anvil radius', async () => {
    const [start, ...later] = await inTurn([0, 20, 25, 30], (time) => sheet({ motion: { rings: twoRings } }, time));
    const meanTurn = async (inner: number, outer: number): Promise<number> =>
      average(await inTurn(later, (picture) => turnBetween(start, picture, inner, outer)));
    assertNear(await meanTurn(0.05, 0.18), 75, 2.5, 'The inner turn');
    assertNear(await meanTurn(0.22, 0.35), 25, 1.7, 'The outer turn');
  });

  gpuTest('look the same under all three transitions when there is no overlap', async () => {
    const [first, ...others] = await eachTransition(0);
    assertAbove(mean(first), 0.1);
    for (const other of others) assertBelow(difference(first, other), 1e-4);
  });

  gpuTest('differ between transitions inside the overlap, and only there', async () => {
    const [result, speed, jittered] = await eachTransition(0.1);
    for (const [a, b] of [
      [result, speed],
      [speed, jittered],
      [jittered, result],
    ] as const) {
      assertAbove(difference(a, b, annulus(0.175, 0.225)), 0.01, 'The difference in the band');
      assertBelow(difference(a, b, annulus(0, 0.125)) + difference(a, b, annulus(0.275, 0.45)), 1e-4);
    }
  });

  gpuTest('turn the middle of a speedBlend overlap by the mean of the two angles', async () => {
    const motion = { rings: twoRings, boundaryOverlap: 0.16, transition: 'speedBlend' };
    const [start, later] = await inTurn([0, 10], (time) => sheet({ motion }, time));
    assertNear(await turnBetween(start, later, 0.185, 0.215), 20, 3);
  });
});

describe('the rings view', () => {
  const tower = (motion: Json) => plainScene({ motion: { rings: twoRings, ...motion } });
  const shot = { camera: fromAbove(6000, 10_000), view: 'rings' } as const;
  const [inner, outer] = [annulus(0, 1400), annulus(2600, 3400)];

  function hueIn(picture: Picture, region: Region): Vec3 {
    const share = (channel: 'red' | 'green' | 'blue'): number => mean(picture, region, channel) / mean(picture, region);
    return [share('red'), share('green'), share('blue')];
  }
  const apart = (a: Vec3, b: Vec3): number => Math.hypot(a[0] - b[0], a[1] - b[1], a[2] - b[2]);

  gpuTest('gives each ring a hue of its own', async () => {
    const [tinted, plain] = [await look(tower({}), shot), await look(tower({}), { ...shot, view: 'final' })];
    assertAbove(apart(hueIn(tinted, inner), hueIn(tinted, outer)), 0.2);
    for (const ring of [inner, outer]) assertAbove(apart(hueIn(tinted, ring), hueIn(plain, ring)), 0.3);
  });

  gpuTest('fades with the mask', async () => {
    const scene = tower({ enabled: false });
    assertBelow(difference(await look(scene, shot), await look(scene, { ...shot, view: 'final' })), 1e-4);
  });

  gpuTest('tints the cloud that the opacity view shows, and nothing else', async () => {
    const cloud = await opacity(tower({}), shot.camera);
    const tint = minus(await look(tower({}), shot), await look(tower({}), { ...shot, view: 'final' }));
    const isTinted = tint.map(({ red, green, blue }) => Math.hypot(red, green, blue) > 1e-3);
    const where = (test: (value: number) => boolean) => isTinted.filter((_, at) => test(cloud[at]?.value ?? NaN));
    assert.deepEqual(new Set(where((value) => value === 0)), new Set([false]));
    assert.deepEqual(new Set(where((value) => value > 0.5)), new Set([true]));
    assert.equal(difference(await opacity(tower({}), shot.camera), cloud), 0);
  });
});
