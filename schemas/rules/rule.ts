import type { ProblemCode, Remedy } from '../problem';

/**
 * How a rule reports a fault that involves several values. `paths` are dotted, best place first. The fault is shown
 * at the one written in the most derived file, and is dropped if all of them are left at their defaults.
 * `causes` do not make it a fault by being written, but take the blame if they are in a more derived file.
 * The remedy's `actsAs` is about the first of `paths`.
 */
export type Flag = (code: ProblemCode, paths: string[], message: string, causes?: string[], remedy?: Remedy) => void;

/** Removes the binary noise from sums of short decimals, so that 0.1 + 0.2 is 0.3. */
export function tidy(value: number): number {
  return Math.round(value * 1e9) / 1e9;
}
