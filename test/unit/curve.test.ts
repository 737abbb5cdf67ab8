import assert from 'node:assert/strict';
import * as fc from 'fast-check';
import { constantCurve, curveTable, evaluateCurve, interpolations, type Curve } from '../../schemas/curve';

const unit = fc.double({ min: 0, max: 1, noNaN: true });
const curves: fc.Arbitrary<Curve> = fc
  .array(fc.tuple(unit, unit, fc.constantFrom(...interpolations)), { minLength: 1, maxLength: 8 })
  .map((keys) => keys.sort((a, b) => a[0] - b[0]));

function near(actual: number | undefined, expected: number): void {
  assert.ok(Math.abs((actual ?? NaN) - expected) < 1e-6, `${actual} is not ${expected}`);
}

describe('curves', () => {
  const mixed: Curve = JSON.parse(
    '[[0.2, 0.1, "linear"], [0.4, 0.5, "step"], [0.6, 1, "smooth"], [0.8, 0.2, "linear"]]',
  );

  it('hold their end values outside their keys', () => {
    assert.equal(evaluateCurve(mixed, -5), 0.1);
    assert.equal(evaluateCurve(mixed, 5), 0.2);
    assert.equal(evaluateCurve(constantCurve(0.7), 0.5), 0.7);
  });

  it('interpolate each segment as its first key says', () => {
    near(evaluateCurve(mixed, 0.25), 0.2);
    assert.equal(evaluateCurve(mixed, 0.599), 0.5);
    assert.equal(evaluateCurve(mixed, 0.6), 1);
    // Flat at the peak and at the last key, so it is 1 − 0.8 × smoothstep(0.25).
    near(evaluateCurve(mixed, 0.65), 0.875);
  });

  it('pass through a smooth key at the harmonic mean of the slopes beside it', () => {
    const rising: Curve = JSON.parse('[[0, 0, "smooth"], [0.5, 0.25, "smooth"], [1, 1, "linear"]]');
    // Slopes 0.5 and 1.5 give 0.75. Halfway along a segment, a tangent moves the value by width × slope / 8.
    near(evaluateCurve(rising, 0.25), 0.125 - (0.5 * 0.75) / 8);
    near(evaluateCurve(rising, 0.75), 0.625 + (0.5 * 0.75) / 8);
  });

  it('jump where two keys share an x', () => {
    const jump: Curve = JSON.parse('[[0, 0, "linear"], [0.5, 0.2, "linear"], [0.5, 0.8, "linear"], [1, 1, "linear"]]');
    near(evaluateCurve(jump, 0.4999999), 0.2);
    assert.equal(evaluateCurve(jump, 0.5), 0.8);
  });

  it('never leave the values of the two keys around x', async () => {
    const staysBetween = fc.property(curves, unit, (curve, x) => {
      const around = [curve.findLast((key) => key[0] <= x), curve.find((key) => key[0] > x)];
      const values = around.flatMap((key) => key?.[1] ?? []);
      const y = evaluateCurve(curve, x);
      return y >= Math.min(...values) - 1e-12 && y <= Math.max(...values) + 1e-12;
    });
    await fc.assert(staysBetween, { seed: 1, numRuns: 2000 });
  });

  it('are sampled into 256 entries that include both ends', () => {
    const table = curveTable(mixed);
    assert.equal(table.length, 256);
    near(table[0], 0.1);
    near(table[85], 0.1 + 2 * (1 / 3 - 0.2));
    near(table[153], 1);
    near(table[255], 0.2);
  });

  it('share a table exactly when their keys are equal', () => {
    assert.equal(curveTable(structuredClone(mixed)), curveTable(mixed));
    assert.notEqual(curveTable(mixed.with(0, [0.2, 0.1, 'step'])), curveTable(mixed));
  });

  it('drop unused tables and keep those in use', () => {
    const unused = curveTable(constantCurve(0.123));
    const used = curveTable(mixed);
    for (let index = 0; index < 500; index++) {
      curveTable(constantCurve(index / 499));
      curveTable(mixed);
    }
    assert.equal(curveTable(mixed), used);
    assert.notEqual(curveTable(constantCurve(0.123)), unused);
  });
});
