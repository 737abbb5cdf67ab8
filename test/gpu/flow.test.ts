import assert from 'node:assert/strict';
import { psnr } from '../../engine/bench/statistics';
import type { Renderer } from '../../engine/renderer/renderer';
import { anvilAlone, plainScene, type Json } from './fixtures';
import { gpuTest, inTurn } from './harness';
import { play } from './live';
import { fromAbove, fromSouth, look, opacity, requestFor } from './look';
import { assertAbove, assertBelow, assertNear, average, centroid, difference, mean } from './measure';
import { withFirstStatement, withRenderer } from './shader-edits';
import { sheetCamera, sheetScene } from './sheet';
import { withoutFollowing } from './without-following';

const still: Json = { motion: { enabled: false } };
const [east, north] = [
  [1, 0.5, 0.5, 1],
  [0.5, 1, 0.5, 1],
];
/** A layer of one wind all over. */
const filled = (rgba: number[]): Json => ({
  strokes: [0, 0.25, 0.5, 0.75, 1].map((y) => ({
    mode: 'fixed',
    rgba,
    opacity: 1,
    radius: 0.5,
    points: [
      [0, y],
      [1, y],
    ],
  })),
});
/** The lobes stagger the cycle from place to place, and do not flow. */
const unlobed = () => withFirstStatement('lobes_at', 'if true { return vec4f(0.0); }');

const side = 48;
const metresPerPixel = 4000 / side;
/** The sheet lies wholly in the lower layer. */
const flowing = (rgba: number[], flow: Json = {}): Json => ({
  flow: {
    cycleSeconds: 10,
    strength: [2500, 2500, 0],
    layerHeights: [1, 1, 1],
    layers: { lower: filled(rgba) },
    ...flow,
  },
});

async function sheetAt(renderer: Renderer, time: number, ...changes: Json[]): Promise<number[]> {
  const request = requestFor(await sheetScene(...changes), { camera: sheetCamera, view: 'opacity', time });
  return [...(await renderer.renderStill(request))].filter((_, at) => at % 4 === 0);
}

/** The metres east and north by which one picture of the sheet best slides onto another. */
function shiftBetween(from: number[], to: number[]): number[] {
  const inner = from
    .map((_, at) => at)
    .filter((at) => [at % side, at / side].every((v) => Math.abs(v - side / 2) < 12));
  const shifts = Array.from({ length: 21 * 21 }, (_, at) => [(at % 21) - 10, Math.floor(at / 21) - 10] as const);
  const misfits = shifts.map(([x, y]) =>
    average(inner.map((at) => ((to[at] ?? NaN) - (from[at - x + y * side] ?? NaN)) ** 2)),
  );
  return (shifts[misfits.indexOf(Math.min(...misfits))] ?? []).map((pixels) => pixels * metresPerPixel + 0);
}

const contrastOf = (values: number[]): number => {
  const inner = values.filter((_, at) => Math.hypot((at % side) - side / 2, at / side - side / 2) < 21);
  const middle = average(inner);
  return Math.sqrt(average(inner.map((value) => (value - middle) ** 2)));
};

describe('flow maps', () => {
  gpuTest('move the noise the painted way at 2 × strength × speed a cycle, and are followed', async (gpu) => {
    await withRenderer(gpu.device, unlobed(), async (renderer) => {
      // Halfway through a cycle nothing is displaced. A tenth of one later it is 0.2 × 2500 m × speed.
      const shiftOf = async (...changes: Json[]): Promise<number[]> =>
        shiftBetween(await sheetAt(renderer, 6, ...changes.slice(1)), await sheetAt(renderer, 6, ...changes));
      assert.deepEqual(await shiftOf(flowing(east), still), [500, 0]);
      assert.deepEqual(await shiftOf(flowing([0.5, 0.25, 0.5, 0.5]), still), [0, -250]);
      assert.deepEqual(await shiftOf(flowing(east, { enabled: false }), still), [0, 0]);
      const turned = { shape: { windDegrees: 200 }, motion: { rings: [{ speed: 15 }] } };
      assert.deepEqual(await shiftOf(flowing(north), turned), [0, 500], 'Neither wind nor rings turn the paint.');

      const start = requestFor(await sheetScene(flowing(east), still), {
        camera: sheetCamera,
        view: 'opacity',
        quality: 'high',
      });
      const run = Array.from({ length: 20 }, (_, step) => ({ ...start, width: 72, height: 72, time: 4 + 0.08 * step }));
      const truth = await renderer.renderStill(run.at(-1) ?? start);
      const score = async (): Promise<number> => psnr(await play(renderer, [start, ...run]), truth);
      assertAbove(
        await score(),
        (await withoutFollowing({ ...gpu, renderer }, score)) + 2,
        'Against history left in place, PSNR',
      );
    });
  });

  gpuTest('neither pulse nor jump over a cycle, and would pulse under a plain cross-fade', async ({ device }) => {
    const changes = [flowing(east), still, { density: { amount: 0.002, erosion: 0 }, shape: { coordinateScale: 4 } }];
    /** Contrast where the two copies are equally mixed, over that of one alone. */
    const swingOf = async (renderer: Renderer): Promise<number> => {
      const contrasts = await inTurn([2.5, 7.5, 5], async (time) =>
        contrastOf(await sheetAt(renderer, time, ...changes)),
      );
      return (contrasts[0] + contrasts[1]) / 2 / contrasts[2];
    };
    await withRenderer(device, unlobed(), async (renderer) => {
      assertNear(await swingOf(renderer), 1, 0.05, 'The contrast of the mix');
      for (const time of [5, 10]) {
        const [before, after] = await inTurn([-0.002, 0.002], (gap) => sheetAt(renderer, time + gap, ...changes));
        assertBelow(
          average(before.map((value, at) => Math.abs(value - (after[at] ?? NaN)))),
          1.5,
          `The change at ${time} s`,
        );
      }
    });
    const plain = withFirstStatement('mixed_contrast', 'if true { return vec4f(1.0); }', unlobed());
    assertBelow(await withRenderer(device, plain, swingOf), 0.92, 'The contrast of a plain mix');
  });

  gpuTest('act by layer at their heights', async () => {
    const view = (layers: Json) =>
      look(plainScene([still, { flow: { layerHeights: [0.2, 0.4, 0.8], layers } }]), {
        camera: fromSouth(),
        view: 'opacity',
        time: 7,
      });
    const [none, lower, middle] = await inTurn([{}, { lower: filled(east) }, { middle: filled(east) }], view);
    const changeAt = (picture: typeof none, low: number, high: number): number =>
      difference(picture, none, ({ y }) => y > low && y < high);
    assertAbove(changeAt(lower, 1500, 3000), 0.002);
    assertAbove(changeAt(middle, 4200, 6000), 0.002);
    assert.deepEqual(
      [changeAt(lower, 5800, 12_000), changeAt(middle, 1200, 2500), changeAt(middle, 9700, 12_000)],
      [0, 0, 0],
    );
  });

  gpuTest('steer the anvil by the upper layer in place of the wind, and bend it where the paint bends', async () => {
    const plume = { structure: { anvilPlume: { strength: 1, length: 3 } } };
    const view = (...changes: Json[]) =>
      opacity(plainScene([anvilAlone, still, plume, ...changes]), fromAbove(26_000, 10_000));
    const upper = (layer: Json, enabled = true): Json => ({
      flow: { enabled, strength: [0, 0, 0], layers: { upper: layer } },
    });
    const [plain, byWind, byPaint, off] = await inTurn(
      [{}, { shape: { windDegrees: 0 } }, upper(filled(north)), upper(filled(north), false)],
      (change) => view(change),
    );
    assertAbove(centroid(plain).x, 3000);
    assertAbove(centroid(byPaint).y, 3000);
    assertBelow(difference(byPaint, byWind), 0.002);
    assert.deepEqual(off, plain);

    // Outward on both flanks: the mean is nothing, so the wind stays.
    const flank = (y: number, green: number): Json => ({
      mode: 'fixed',
      rgba: [0.5, green, 0.5, 1],
      opacity: 1,
      radius: 0.25,
      points: [
        [0, y],
        [1, y],
      ],
    });
    const spread = await view(upper({ strokes: [flank(0.85, 1), flank(0.15, 0)] }));
    const flanks = ({ x, y }: { x: number; y: number }): boolean => Math.abs(x) < 6000 && Math.abs(y) > 5000;
    assertAbove(mean(spread, flanks), 1.1 * mean(plain, flanks), 'The cover on the flanks');
    assertBelow(Math.abs(centroid(spread).y - centroid(plain).y), 600);
  });
});
