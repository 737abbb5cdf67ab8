import type { ActionCue } from '../../schemas/cues';
import type { MotionState } from './storm-state';

export function isMotionRunning({ enabled, paused }: MotionState): boolean {
  return enabled && !paused;
}

/** `meanWeight` is that of the lifecycle over those seconds. */
export function motionAfter(start: MotionState, seconds: number, meanWeight: number): MotionState {
  if (!isMotionRunning(start)) return start;
  return { ...start, time: start.time + seconds, turned: start.turned + seconds * meanWeight };
}

export function commandMotion(now: MotionState, { action, seconds }: ActionCue): MotionState {
  switch (action) {
    case 'enableMotion':
    case 'disableMotion':
      return { ...now, enabled: action === 'enableMotion' };
    case 'pauseMotion':
    case 'resumeMotion':
      return { ...now, paused: action === 'pauseMotion' };
    case 'resetMotion':
      return { ...now, time: 0, turned: 0 };
    case 'setMotionTime':
      return { ...now, time: seconds, turned: seconds };
    default:
      return now;
  }
}
