import assert from 'node:assert/strict';
import * as fc from 'fast-check';
import { flowStroke, defaultFlow, stillAir, type FlowLayer } from '../../schemas/flow';
import { withIntent } from '../../schemas/paint/draft';
import { FlowPainter, flowVelocity, isPainted, layerWeights } from '../../schemas/paint/flow';
import { strokesOf } from '../bench/stroke-files.mjs';
import { valuesOf, withinRange } from './asset-arbitraries';
import { assertClose } from './close-to';

type Written = { points: number[][] } & Record<string, unknown>;

/** Half an 8-bit step. */
const buried = 2 ** -9;

const layerOf = (strokes: unknown[]): FlowLayer =>
  withIntent('flow', defaultFlow, { op: 'set', path: ['layers', 'lower', 'strokes'], value: strokes as [] }).layers
    .lower;
const texelsOf = (strokes: unknown[], side: number): Float32Array =>
  new FlowPainter().paint(layerOf(strokes), side).texels;
const texelAt = (texels: Float32Array, side: number, x: number, y: number): number[] => [
  ...texels.subarray(4 * (y * side + x), 4 * (y * side + x + 1)),
];
const farthest = (a: ArrayLike<number>, b: Float32Array): number =>
  b.reduce((most, value, index) => Math.max(most, Math.abs(value - (a[index] ?? NaN))), 0);

/** Strokes that paint one texel value, replayed the slow and obvious way: each over the last, a texel at a time. */
function replayed(strokes: Written[], side: number): number[] {
  return Array.from({ length: side * side }, (_, index) => {
    const [x, y] = [((index % side) + 0.5) / side, (Math.floor(index / side) + 0.5) / side];
    return strokes.reduce<number[]>((texel, written) => {
      const { mode, radius, opacity, rgba, points } = { ...flowStroke.default, ...written };
      const distances = points.map(([bx = 0, by = 0], end) => {
        const [ax = 0, ay = 0] = points[Math.max(end - 1, 0)] ?? [];
        const along = ((x - ax) * (bx - ax) + (y - ay) * (by - ay)) / ((bx - ax) ** 2 + (by - ay) ** 2) || 0;
        const t = Math.min(Math.max(along, 0), 1);
        return Math.hypot(x - ax - t * (bx - ax), y - ay - t * (by - ay));
      });
      const inside =
        Math.min(Math.max((1 - (Math.min(...distances) / Math.max(radius, 1 / side)) ** 2) / (15 / 16), 0), 1) ** 2;
      const share = opacity * inside * inside * (3 - 2 * inside);
      return texel.map((value, c) => value + share * (((mode === 'erase' ? stillAir : rgba)[c] ?? NaN) - value));
    }, stillAir);
  }).flat();
}

describe('flow layers', () => {
  const north = [
    [0.5, 0.1],
    [0.5, 0.9],
  ];
  const middleOf = (...strokes: object[]): number[] => texelAt(texelsOf(strokes, 65), 65, 32, 32);

  it('are still air until they are painted', () => {
    assert.deepEqual(middleOf(), [0.5, 0.5, 0.5, 0]);
    assert.deepEqual([isPainted(layerOf([])), isPainted(layerOf([{ points: north }]))], [false, true]);
  });

  it('take the direction of a drag, at a strength of 0.75 and an opacity of 0.35', () => {
    assertClose(middleOf({ points: north }), [0.5, 0.675, 0.5, 0.2625], 1e-6);
    assertClose(middleOf({ points: north.toReversed(), opacity: 1 }), [0.5, 0, 0.5, 0.75], 1e-6);
  });

  it('tilt it by the vertical part, keeping its length', () => {
    assertClose(middleOf({ points: north, opacity: 1, vertical: 0.6 }), [0.5, 0.9, 0.8, 0.75], 1e-6);
  });

  it('take a dab as up or down, or as nothing', () => {
    const dab = { points: [[0.5, 0.5]], opacity: 1 };
    assertClose(middleOf({ ...dab, vertical: -1 }), [0.5, 0.5, 0, 0.75], 1e-6);
    assert.deepEqual(middleOf(dab), stillAir);
  });

  it('turn at a corner, and run straight a radius away from it', () => {
    const texels = texelsOf([{ opacity: 1, points: [[0.1, 0.5], ...north.with(0, [0.5, 0.5])] }], 65);
    const diagonal = 0.5 + Math.SQRT1_2 / 2;
    assertClose(texelAt(texels, 65, 26, 32), [1, 0.5, 0.5, 0.75], 1e-6);
    assertClose(texelAt(texels, 65, 32, 32), [diagonal, diagonal, 0.5, 0.75], 1e-3);
    assertClose(texelAt(texels, 65, 32, 38), [0.5, 1, 0.5, 0.75], 1e-6);
  });

  it('take a fixed value, and erase toward still air', () => {
    const fixed = { mode: 'fixed', rgba: [0.1, 0.9, 0.3, 0.8], opacity: 1, points: north };
    assertClose(middleOf(fixed), fixed.rgba, 1e-6);
    assertClose(middleOf(fixed, { mode: 'erase', opacity: 0.5, points: north }), [0.3, 0.7, 0.4, 0.4], 1e-6);
  });

  it('have row 0 in the south and column 0 in the west', () => {
    const texels = texelsOf([{ mode: 'fixed', opacity: 1, points: [[1, 0]] }], 64);
    assert.deepEqual([texelAt(texels, 64, 63, 0)[3], texelAt(texels, 64, 0, 63)[3]], [0.75, 0]);
  });

  it('give a unit direction times the speed, and none for the greys of an 8-bit image', () => {
    assertClose(flowVelocity([0, 0, 0, 0, 0.65, 0.3, 0.5, 0.5], 1, [0, 0, 0]), [0.3, -0.4, 0]);
    assertClose(flowVelocity([128 / 255, 127 / 255, 128 / 255, 1], 0, [1, 1, 1]), [0, 0, 0]);
  });

  it('blend linearly by height, and hold beyond the outer two', async () => {
    const weights = [0, 0.15, 0.22, 0.5, 0.78, 1].flatMap((height) => layerWeights([0.15, 0.5, 0.85], height));
    assertClose(weights, [1, 0, 0, 1, 0, 0, 0.8, 0.2, 0, 0, 1, 0, 0, 0.2, 0.8, 0, 0, 1]);
    const tenth = fc.nat(10).map((step) => step / 10);
    const property = fc.property(tenth, tenth, tenth, tenth, (a, b, c, height) => {
      const [lower, middle, upper] = layerWeights([a, b, c].sort() as [number, number, number], height);
      assert.ok(Math.min(lower, middle, upper) >= 0 && Math.abs(lower + middle + upper - 1) < 1e-12);
    });
    await fc.assert(property, { seed: 1, numRuns: 500 });
  });
});

describe('stroke replay', () => {
  const coordinate = fc.oneof(
    fc.integer({ min: -2, max: 12 }).map((n) => n / 10),
    fc.integer({ min: -200, max: 1200 }).map((n) => n / 1000),
  );
  const path = fc.array(fc.tuple(coordinate, coordinate), { minLength: 1, maxLength: 6 });
  const stroke = fc
    .tuple(valuesOf(flowStroke, withinRange), path)
    .map(([brush, points]): Written => ({ ...(brush as object), points }));

  it('covers each texel by its distance from the path', async () => {
    const unaimed = stroke.map((written) => ({ ...written, mode: written.mode === 'erase' ? 'erase' : 'fixed' }));
    const property = fc.property(fc.array(unaimed, { maxLength: 4 }), fc.constantFrom(35, 45), (strokes, side) => {
      assert.ok(farthest(replayed(strokes, side), texelsOf(strokes, side)) < buried + 1e-4);
    });
    await fc.assert(property, { seed: 2, numRuns: 100 });
  });

  for (const [count, most] of [
    [300, buried],
    [600, 1 / 32],
  ] as const) {
    it(`is off by less than 1/${1 / most} where it skips the buried ones of ${count} strokes`, () => {
      const strokes = strokesOf('flow', count).map((written: Written) => ({
        ...written,
        mode: 'fixed',
        radius: 0.3,
        points: written.points.slice(0, 3).map(([x, y]) => [x, y]),
      }));
      const error = farthest(replayed(strokes, 36), texelsOf(strokes, 36));
      assert.ok(error > 1e-5 && error < most, `${error}`);
    });
  }

  it('gives what a fresh painter does after any edits, and says where it changed', async () => {
    const edit = fc.oneof(
      fc.array(stroke, { minLength: 1, maxLength: 3 }).map((more) => (list: Written[]) => [...list, ...more]),
      stroke.map((other) => (list: Written[]) => [...list.slice(0, -1), other]),
      fc.tuple(fc.nat(2), path).map(([cut, more]) => (list: Written[]) => [
        ...list.slice(0, -1),
        ...list.slice(-1).map((last) => ({
          ...last,
          points: [...last.points.slice(0, last.points.length - cut), ...more.slice(0, 2)],
        })),
      ]),
      fc.nat(2).map((count) => (list: Written[]) => list.slice(0, list.length - count)),
      fc.nat(5).map((index) => (list: Written[]) => list.toSpliced(index, 1)),
    );
    const side = 70;
    const property = fc.property(fc.array(edit, { minLength: 6, maxLength: 12 }), (edits) => {
      const painter = new FlowPainter();
      let strokes: Written[] = [];
      for (const apply of edits) {
        const before = painter.paint(layerOf(strokes), side).texels.slice();
        const { texels, changed } = painter.paint(layerOf((strokes = apply(strokes))), side);
        assert.ok(farthest(texelsOf(strokes, side), texels) < 2 * buried);
        const { x = 0, y = 0, width = 0, height = 0 } = changed ?? {};
        for (let row = y; row < y + height; row++) {
          before.set(texels.subarray(4 * (row * side + x), 4 * (row * side + x + width)), 4 * (row * side + x));
        }
        assert.equal(farthest(before, texels), 0);
      }
    });
    await fc.assert(property, { seed: 3, numRuns: 60 });
  });

  it('touches only the neighbourhood of a stroke that is added, grown or dropped', () => {
    const many = strokesOf('flow', 600);
    const painter = new FlowPainter();
    const changedBy = (...more: number[][]) =>
      painter.paint(layerOf(more.length > 0 ? [...many, { radius: 0.02, points: more }] : many), 256).changed;
    const [a, b, c, d] = [0.05, 0.3, 0.32, 0.34].map((x) => [x, 0.05]) as [number[], number[], number[], number[]];
    assert.deepEqual(changedBy(), { x: 0, y: 0, width: 256, height: 256 });
    assert.equal(changedBy(), undefined);
    assert.deepEqual(changedBy(a, b, c), { x: 0, y: 0, width: 96, height: 32 });
    assert.deepEqual(changedBy(a, b, c, d), { x: 64, y: 0, width: 32, height: 32 });
    assert.deepEqual(changedBy(), { x: 0, y: 0, width: 96, height: 32 });
  });

  it('loses nothing to a change of resolution', () => {
    const layer = layerOf(strokesOf('flow', 40).map((written: Written) => ({ ...written, radius: 0.08 })));
    const painter = new FlowPainter();
    const fine = painter.paint(layer, 120).texels.slice();
    const coarse = painter.paint(layer, 40).texels.slice();
    assert.deepEqual(painter.paint(layer, 120).texels, fine);
    // Every third fine texel has its centre where a coarse one does.
    const thinned = Array.from({ length: 1600 }, (_, at) =>
      texelAt(fine, 120, 3 * (at % 40) + 1, 3 * Math.floor(at / 40) + 1),
    );
    assert.ok(farthest(thinned.flat(), coarse) < buried && coarse.some((value) => value > 0.7));
  });
});
