import assert from 'node:assert/strict';

/** Fails the test if the value is missing. */
export function defined<Value>(value: Value | undefined): Value {
  return value ?? assert.fail('A value is missing.');
}
