import type { ActionCue } from '../../schemas/cues';
import type { MotionState } from './storm-state';

/** `meanWeight` is that of the lifecycle over those seconds. The flow map goes by `time`, with or without rings. */
export function motionAfter(start: MotionState, seconds: number, meanWeight: number): MotionState {
  if (start.paused) return start;
  return { ...start, time: start.time + seconds, turned: start.turned + (start.enabled ? seconds * meanWeight : 0) };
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
