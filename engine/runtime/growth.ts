// How far each part of a storm has come, by its lifecycle and its vertical profile. The timing is set by eye.
import type { Vec2 } from '../../schemas/field';
import { ease } from '../../schemas/math';
import type { PaintableSurface } from '../../schemas/profile';
import type { LifecycleState } from './storm-state';

interface Schedule {
  /** The stretch of `grown` over which the part comes in, and the stretch of `frayed` over which it goes. */
  comes: Vec2;
  goes?: Vec2;
  /** The rows of a profile surface that it is attached to. It shrinks as they empty, so that it never floats. */
  needs?: [PaintableSurface, ...Vec2];
}

const schedules = {
  tower: { comes: [0, 0.58] },
  girth: { comes: [0.3, 0.8] },
  anvil: { comes: [0.44, 1] },
  plates: { comes: [0.5, 0.95] },
  mammatus: { comes: [0.8, 1], goes: [0.2, 0.6], needs: ['anvil', 0.02, 0.08] },
  overshoot: { comes: [0.54, 0.78], goes: [0, 0.45], needs: ['top', 0.78, 0.86] },
  flankingLine: { comes: [0.12, 0.9], goes: [0, 0.6], needs: ['top', 0.02, 0.6] },
  keel: { comes: [0.44, 1], needs: ['anvil', 0.02, 0.08] },
  veil: { comes: [0.6, 0.95], needs: ['anvil', 0.02, 0.08] },
  shelf: { comes: [0.5, 0.85], needs: ['top', 0.4, 0.8] },
  rain: { comes: [0.66, 1], goes: [0, 0.45], needs: ['top', 0.6, 0.85] },
  wallCloud: { comes: [0.75, 0.97], goes: [0, 0.22], needs: ['top', 0.02, 0.8] },
  funnel: { comes: [0.88, 1], goes: [0, 0.1], needs: ['top', 0.02, 0.8] },
} satisfies Record<string, Schedule>;

export type GrowingPart = keyof typeof schedules;
export type Stage = Pick<LifecycleState, 'grown' | 'frayed'>;
/** One column of each surface, at `footingAcross`. */
export type Footing = Record<PaintableSurface, ArrayLike<number>>;

/** The side of the updraft, and the part of the anvil that runs on into the plume. */
export const footingAcross: Record<PaintableSurface, number> = { top: 0.6, anvil: 0 };

/** 0 before a part appears and after it has gone, and 1 while it is whole. */
export function growthOf(part: GrowingPart, { grown, frayed }: Stage): number {
  const { comes, goes }: Schedule = schedules[part];
  const through = ([from, to]: Vec2, value: number): number => ease((value - from) / (to - from));
  return through(comes, grown) * (goes ? 1 - through(goes, frayed) : 1);
}

/** How much of a part the profile can carry, 0–1. */
export function footingOf(part: GrowingPart, footing: Footing): number {
  const { needs }: Schedule = schedules[part];
  if (!needs) return 1;
  const rows = footing[needs[0]];
  const [first, end] = [Math.ceil(needs[1] * rows.length), Math.floor(needs[2] * rows.length)];
  let sum = 0;
  for (let row = first; row < end; row++) sum += rows[row] ?? 0;
  return ease(sum / (end - first)) ** 2;
}
