import type { Range } from '../field';

/** Metres east or north of the origin. */
export const worldRange: Range = [-2_000_000, 2_000_000];
