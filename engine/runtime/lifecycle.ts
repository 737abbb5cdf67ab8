/** Forming and dissolving. The weight is linear in time, so it and its integral have closed forms. */
import type { CueAction } from '../../schemas/cues';
import type { Preset } from '../../schemas/preset';
import { clamp } from './math';
import type { LifecycleState } from './storm-state';

type Durations = Preset['formation'];

export const settled = {
  hidden: { state: 'hidden', weight: 0, grown: 0, frayed: 0 },
  mature: { state: 'mature', weight: 1, grown: 1, frayed: 0 },
} satisfies Record<string, LifecycleState>;

/** The change of weight per second. */
function weightRate({ state }: LifecycleState, { createSeconds, dissolveSeconds }: Durations): number {
  return state === 'forming' ? 1 / createSeconds : state === 'dissolving' ? -1 / dissolveSeconds : 0;
}

/** Seconds until the weight has come to `weight`: 0 if it is past it, and Infinity if it does not move. */
export function secondsUntil({ state, weight: from }: LifecycleState, durations: Durations, weight: number): number {
  if (state === 'forming') return Math.max(weight - from, 0) * durations.createSeconds;
  return state === 'dissolving' ? Math.max(from - weight, 0) * durations.dissolveSeconds : Infinity;
}

/** `seconds` must not reach past the end of forming or dissolving. */
export function lifecycleAfter(start: LifecycleState, durations: Durations, seconds: number): LifecycleState {
  const { state, grown } = start;
  const weight = clamp(start.weight + weightRate(start, durations) * seconds, 0, 1);
  if (weight === start.weight) return start;
  if (state === 'dissolving') return { state, weight, grown, frayed: clamp(1 - weight / grown, 0, 1) };
  // What had frayed heals at the pace that leaves none when the weight reaches 1.
  const frayed = (start.frayed * (1 - weight)) / (1 - start.weight);
  return { state, weight, grown: frayed < 1 ? Math.min(weight / (1 - frayed), 1) : grown, frayed };
}

export function commandLifecycle(now: LifecycleState, action: CueAction): LifecycleState {
  switch (action) {
    case 'create':
      return now.state === 'mature' ? now : { ...now, state: 'forming' };
    case 'dissolve':
      return now.state === 'hidden' ? now : { ...now, state: 'dissolving' };
    case 'showMature':
      return settled.mature;
    case 'hide':
      return settled.hidden;
    default:
      return now;
  }
}
