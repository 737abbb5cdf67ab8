import type { Vec3 } from '../../schemas/field';
import type { Box } from '../runtime/storm-extent';
import type { Struct } from './gpu/struct-buffer';

/** The shader's `WarpedBox`, whose cells grow with distance from the origin over the lengths in `knee`. */
export function warpedBox({ low, high }: Box, knee: Vec3): Struct {
  const axes = ([0, 1, 2] as const).map((axis) => {
    const warp = (x: number): number => x / (knee[axis] + Math.abs(x));
    const scale = 1 / (warp(high[axis]) - warp(low[axis]));
    return { scale, offset: -warp(low[axis]) * scale };
  });
  return { low, high, knee, scale: axes.map(({ scale }) => scale), offset: axes.map(({ offset }) => offset) };
}
