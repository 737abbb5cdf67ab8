import assert from 'node:assert/strict';

/** Asserts that a number, or each number of a list, is within `tolerance` of what is expected. */
export function assertClose(actual: number | number[], expected: number | number[], tolerance = 1e-6): void {
  const [got, wanted] = [[actual].flat(), [expected].flat()];
  const isClose = (value: number, index: number): boolean => Math.abs(value - (wanted[index] ?? NaN)) <= tolerance;
  assert.ok(got.length === wanted.length && got.every(isClose), `[${got.join(', ')}] is not [${wanted.join(', ')}]`);
}
