/**
 * An epoch is a stretch of a storm's life in which every quantity has a closed form. A command starts a new one, and so
 * does each turning point of the lifecycle.
 */
import { durationRange, type ActionCue, type Cue } from '../../schemas/cues';
import { clamp } from '../../schemas/math';
import type { Preset } from '../../schemas/preset';
import { tidy } from '../../schemas/rules/rule';
import type { StormPlacement } from '../../schemas/scene';
import { commandLifecycle, lifecycleAfter, secondsUntil, settled } from './lifecycle';
import { LightningRun, type LightningSite } from './lightning-run';
import { commandMotion, motionAfter } from './motion-clock';
import { commandTransport, startingTransport, transportAfter } from './profile-transport';
import type { EventDetail, StormState } from './storm-state';

/** A storm with less lifecycle weight than this has no lightning. */
const lightningWeight = 0.5;

/** The state at `time`. */
export interface Epoch extends Pick<StormState, 'preset' | 'lifecycle' | 'formation' | 'motion' | 'profile'> {
  time: number;
  isLightningPlaying: boolean;
  /** Whether the storm has the weight for lightning. */
  isCharged: boolean;
  /** Present while both of those hold. */
  run?: LightningRun;
  /** The lightning sequences of runs that have ended. */
  sequences: number;
  /** What starting the epoch has to report. */
  events: EventDetail[];
}

export function firstEpoch(site: LightningSite, { preset, state }: StormPlacement): Epoch {
  const motion = { enabled: true, paused: false, time: 0, turned: 0 };
  const start = { time: 0, lifecycle: settled[state], isCharged: state === 'mature', sequences: 0, events: [] };
  return withRunStarted(site, { ...start, ...settingsOf(preset, motion) });
}

function settingsOf(
  preset: Preset,
  motion: Epoch['motion'],
): Pick<Epoch, 'preset' | 'formation' | 'motion' | 'profile' | 'isLightningPlaying'> {
  return {
    preset,
    formation: preset.formation,
    motion: { ...motion, enabled: preset.motion.enabled },
    profile: startingTransport(preset.profile),
    isLightningPlaying: preset.lightning.enabled,
  };
}

/** The same epoch, as if it had started at a later time within it. */
export function epochAt(epoch: Epoch, time: number): Epoch {
  const seconds = time - epoch.time;
  const lifecycle = lifecycleAfter(epoch.lifecycle, epoch.formation, seconds);
  const motion = motionAfter(epoch.motion, seconds, (epoch.lifecycle.weight + lifecycle.weight) / 2);
  const profile = transportAfter(epoch.profile, epoch.preset.profile, seconds);
  return { ...epoch, time, lifecycle, motion, profile, events: [] };
}

/** Whether the lifecycle's next turning point is that lightning comes or goes, and not its own end. */
function awaitsCharge({ lifecycle, isCharged }: Epoch): boolean {
  return isCharged !== (lifecycle.state === 'forming');
}

/** When the epoch ends if no command comes first. It may be Infinity. */
export function naturalEnd(epoch: Epoch): number {
  const weight = awaitsCharge(epoch) ? lightningWeight : Number(epoch.lifecycle.state === 'forming');
  return Math.max(tidy(epoch.time + secondsUntil(epoch.lifecycle, epoch.formation, weight)), epoch.time);
}

export function afterNaturalEnd(site: LightningSite, epoch: Epoch): Epoch {
  const next = epochAt(epoch, naturalEnd(epoch));
  const isForming = next.lifecycle.state === 'forming';
  if (awaitsCharge(epoch)) {
    const lifecycle = { ...next.lifecycle, weight: lightningWeight };
    return withRunStarted(site, { ...withRunEnded(next), lifecycle, isCharged: isForming });
  }
  return isForming
    ? { ...next, lifecycle: settled.mature, events: [{ event: 'formationComplete' }] }
    : { ...next, lifecycle: settled.hidden, events: [{ event: 'dissolutionComplete' }] };
}

export function afterCue(site: LightningSite, epoch: Epoch, cue: Cue): Epoch {
  const now = epochAt(epoch, cue.time);
  switch (cue.action) {
    case 'applyPreset':
      return withRunStarted(site, { ...withRunEnded(now), ...settingsOf(cue.preset, now.motion) });
    case 'playLightning':
    case 'stopLightning':
      return withRunStarted(site, { ...withRunEnded(now), isLightningPlaying: cue.action === 'playLightning' }, true);
    case 'showMature':
      return withRunStarted(site, { ...now, lifecycle: commandLifecycle(now.lifecycle, cue.action), isCharged: true });
    case 'hide':
      return { ...withRunEnded(now), lifecycle: commandLifecycle(now.lifecycle, cue.action), isCharged: false };
    case 'setCreateSeconds':
      return withDuration(now, 'createSeconds', cue);
    case 'setDissolveSeconds':
      return withDuration(now, 'dissolveSeconds', cue);
    default:
      return {
        ...now,
        lifecycle: commandLifecycle(now.lifecycle, cue.action),
        motion: commandMotion(now.motion, cue),
        profile: commandTransport(now.profile, now.preset.profile, cue),
      };
  }
}

function withDuration(epoch: Epoch, key: keyof Epoch['formation'], { seconds }: ActionCue): Epoch {
  return { ...epoch, formation: { ...epoch.formation, [key]: clamp(seconds, ...durationRange) } };
}

function withRunEnded(epoch: Epoch): Epoch {
  const { run, time } = epoch;
  return run ? { ...epoch, run: undefined, sequences: run.startedBy(time), events: run.endAt(time) } : epoch;
}

function withRunStarted(site: LightningSite, epoch: Epoch, isAtOnce = false): Epoch {
  const { run, isLightningPlaying, isCharged, preset, sequences, time } = epoch;
  if (run || !isLightningPlaying || !isCharged) return epoch;
  return { ...epoch, run: new LightningRun(site, preset, sequences, time, isAtOnce) };
}
