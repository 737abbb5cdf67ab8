/** What the pointer and the keys do to a handle's value. */
import type { Intent } from '../../../schemas/edit/intent';
import type { Vec2 } from '../../../schemas/field';
import { clamp } from '../../../schemas/math';
import type { Handle } from './gizmos';
import { amountsToReach, type Project } from './projection';

export const outlineSteps = 96;

const keyStep = 0.01;
/** The axis of a centre that each key moves along, and which way. */
const keyMoves: Record<string, [axis: number, sign: number]> = {
  ArrowRight: [0, 1],
  ArrowLeft: [0, -1],
  PageUp: [1, 1],
  PageDown: [1, -1],
  ArrowUp: [2, 1],
  ArrowDown: [2, -1],
};

/** What changes is kept in range, and rounded to what a person would write. */
function changed({ ranges }: Handle, value: number[], changes: number[]): number[] {
  return value.map((part, index) => {
    const [change = 0, [low, high] = [0, 1]] = [changes[index], ranges[index]];
    return Math.abs(change) < 5e-4 ? part : clamp(Math.round((part + change) * 1000) / 1000, low, high);
  });
}

/** Takes hold of a handle at a pixel. The result gives its value for each later pixel. */
export function grab(handle: Handle, project: Project, start: Vec2, isOnOutline: boolean): (pixel: Vec2) => number[] {
  const { value, freedoms, placeOf } = handle;
  const distance = (turns: number): number => {
    const [x, y] = project(placeOf(value, turns)) ?? [Infinity, Infinity];
    return Math.hypot(x - start[0], y - start[1]);
  };
  const around = Array.from({ length: isOnOutline ? 4 * outlineSteps : 1 }, (_, index) => index / (4 * outlineSteps));
  const turns = around.reduce((best, next) => (distance(next) < distance(best) ? next : best));
  const [heldX, heldY] = project(placeOf(value, turns)) ?? start;
  const changesOf = (amounts: Vec2): number[] =>
    value.map((_, index) =>
      freedoms.reduce((sum, freedom, which) => sum + (freedom[index] ?? 0) * (amounts[which] ?? 0), 0),
    );
  const pixelAt = (amounts: Vec2): Vec2 | undefined =>
    project(
      placeOf(
        changesOf(amounts).map((change, index) => change + (value[index] ?? 0)),
        turns,
      ),
    );
  return ([x, y]) =>
    changed(handle, value, changesOf(amountsToReach([heldX + x - start[0], heldY + y - start[1]], pixelAt)));
}

/** Undefined for a key that does not move handles. */
export function nudged(handle: Handle, key: string, isLarge: boolean): number[] | undefined {
  const [axis, sign = 0] = keyMoves[key] ?? [];
  if (axis === undefined) return undefined;
  const change = sign * keyStep * (isLarge ? 10 : 1);
  return changed(
    handle,
    handle.value,
    handle.value.map((_, index) => (index === (handle.axis ?? axis) ? change : 0)),
  );
}

export function intentOf({ path }: Handle, value: number[]): Intent {
  return { op: 'set', path, value: value.length > 1 ? value : (value[0] ?? 0) };
}
