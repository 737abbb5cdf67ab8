/** What there is to draw of one storm on a stretch of its timeline. The work is bounded by how finely it is drawn. */
import type { Vec2 } from '../../schemas/field';
import { epochAt, type Epoch } from './epoch';
import { isProfilePlaying, profileDuration, transportAfter } from './profile-transport';
import type { StormEvent } from './storm-state';
import type { StormTrack } from './storm-track';

export interface Mark {
  time: number;
  kind: 'flash' | 'strike' | 'key' | 'formed' | 'dissolved';
  /** For a profile key, its index. */
  key?: number;
}

export interface TrackMarks {
  /** The corners of the lifecycle weight over time. */
  weights: Vec2[];
  /** In order of time. Of those of one kind within `grain` seconds, only the first may be listed. */
  marks: Mark[];
}

const kinds: Partial<Record<StormEvent['event'], Mark['kind']>> = {
  lightningStart: 'flash',
  lightningStrike: 'strike',
  formationComplete: 'formed',
  dissolutionComplete: 'dissolved',
};
/** How many events of one grain are looked at. A sequence with the most strikes has fewer. */
const eventsPerGrain = 48;

export function marksOf(track: StormTrack, from: number, to: number, grain: number): TrackMarks {
  const weights: Vec2[] = [];
  const marks = eventMarks(track, from, to, grain);
  const epochs = track.epochsUntil(to);
  epochs.forEach((whole, index) => {
    const end = epochs[index + 1]?.time ?? to;
    if (end <= Math.max(from, whole.time)) return;
    const epoch = epochAt(whole, Math.max(from, whole.time));
    weights.push([epoch.time, epoch.lifecycle.weight], [end, epochAt(whole, end).lifecycle.weight]);
    marks.push(...keyMarks(epoch, end, grain));
  });
  return { weights, marks: marks.sort((a, b) => a.time - b.time) };
}

function eventMarks(track: StormTrack, from: number, to: number, grain: number): Mark[] {
  const marks: Mark[] = [];
  for (let [start, count] = [from - grain, 0]; start < to; start = from + grain * count++) {
    const seen = new Set<Mark['kind']>();
    let left = eventsPerGrain;
    for (const { time, event } of track.events(start, Math.min(from + grain * count, to))) {
      const kind = kinds[event];
      if (kind && time >= from && !seen.has(kind)) marks.push({ time, kind });
      if (kind) seen.add(kind);
      if (--left === 0) break;
    }
  }
  return marks;
}

/** The times in an epoch at which the profile's playhead passes a key. */
function keyMarks({ time: start, profile, preset }: Epoch, end: number, grain: number): Mark[] {
  if (!isProfilePlaying(profile)) return [];
  const duration = profileDuration(preset.profile);
  const period = profile.loop ? duration * Math.ceil(grain / duration) : Infinity;
  const playhead = transportAfter(profile, preset.profile, 0).time;
  return preset.profile.keys.flatMap(({ time: keyTime }, key) => {
    const ahead = (keyTime - playhead) * (profile.transport === 'forward' ? 1 : -1);
    const marks: Mark[] = [];
    if (ahead < 0 && !profile.loop) return marks;
    for (let time = start + (ahead < 0 ? ahead + duration : ahead); time < end; time += period) {
      marks.push({ time, kind: 'key', key });
    }
    return marks;
  });
}
