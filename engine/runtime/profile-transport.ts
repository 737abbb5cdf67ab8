/** Playback of a profile's keys. The playhead runs from 0 to the latest key, and the earliest key holds before it. */
import type { ActionCue } from '../../schemas/cues';
import type { Profile } from '../../schemas/profile';
import { whyUnplayable } from '../../schemas/rules/profile';
import { clamp } from './math';
import type { ProfileState } from './storm-state';

export function profileDuration({ keys }: Profile): number {
  return Math.max(...keys.map(({ time }) => time));
}

/** The keys on either side of a time. Of keys that share a time, the first is blended to and the last from. */
function blendAt({ keys }: Profile, time: number): Pick<ProfileState, 'from' | 'to' | 'blend'> {
  let [from, to, fromTime, toTime] = [-1, -1, -Infinity, Infinity];
  keys.forEach((key, index) => {
    if (key.time <= time && key.time >= fromTime) [from, fromTime] = [index, key.time];
    if (key.time > time && key.time < toTime) [to, toTime] = [index, key.time];
  });
  if (from >= 0 && to >= 0) return { from, to, blend: (time - fromTime) / (toTime - fromTime) };
  return { from: Math.max(from, to), to: Math.max(from, to), blend: 0 };
}

/** A sequence that can play does so from 0. */
export function startingTransport(profile: Profile): ProfileState {
  const cannotPlay = whyUnplayable(profile);
  const stopped = stoppedAt({ loop: profile.loop, cannotPlay }, profile, 0);
  return cannotPlay ? stopped : movedTo(stopped, profile, 0, 'forward');
}

export function isProfilePlaying({ transport }: ProfileState): boolean {
  return transport === 'forward' || transport === 'reverse';
}

/** Without a loop, the playhead pauses at the end that it reaches. */
export function transportAfter(start: ProfileState, profile: Profile, seconds: number): ProfileState {
  if (!isProfilePlaying(start)) return start;
  const duration = profileDuration(profile);
  const isForward = start.transport === 'forward';
  const travelled = (isForward ? start.time : duration - start.time) + seconds;
  const along = start.loop ? travelled % duration : Math.min(travelled, duration);
  return movedTo(start, profile, isForward ? along : duration - along, along < duration ? start.transport : 'paused');
}

export function commandTransport(now: ProfileState, profile: Profile, cue: ActionCue): ProfileState {
  const isStopped = now.transport === 'stopped';
  if (cue.action === 'loopProfile') return { ...now, loop: cue.loop };
  if (cue.action === 'stopProfile') return stoppedAt(now, profile, now.selected);
  if (cue.action === 'selectProfileKey') {
    const selected = Math.min(cue.key, profile.keys.length - 1);
    return isStopped ? stoppedAt(now, profile, selected) : { ...now, selected };
  }
  if (now.cannotPlay) return now;
  const duration = profileDuration(profile);
  switch (cue.action) {
    // With nowhere to go from the playhead, playing starts over.
    case 'playProfile':
      return movedTo(now, profile, now.time < duration ? now.time : 0, 'forward');
    case 'reverseProfile':
      return movedTo(now, profile, now.time > 0 ? now.time : duration, 'reverse');
    case 'pauseProfile':
      return isStopped ? now : { ...now, transport: 'paused' };
    case 'setProfileTime':
      return movedTo(now, profile, clamp(cue.seconds, 0, duration), isStopped ? 'paused' : now.transport);
    default:
      return now;
  }
}

function movedTo(
  now: ProfileState,
  profile: Profile,
  time: number,
  transport: ProfileState['transport'],
): ProfileState {
  return { ...now, ...blendAt(profile, time), time, transport };
}

function stoppedAt(now: Pick<ProfileState, 'loop' | 'cannotPlay'>, { keys }: Profile, selected: number): ProfileState {
  const time = keys[selected]?.time ?? 0;
  return { ...now, from: selected, to: selected, blend: 0, time, transport: 'stopped', selected };
}
