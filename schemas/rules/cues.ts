import { cueValueKeys, durationRange, isFor, type ActionCue, type Cue } from '../cues';
import type { Range } from '../field';
import { clamp } from '../math';
import type { Profile } from '../profile';
import type { Scene, StormPlacement } from '../scene';
import { describeRange, didYouMean, quote } from '../wording';
import { whyUnplayable } from './profile';
import type { Flag } from './rule';

const lifecycleActions: Cue['action'][] = ['create', 'dissolve', 'showMature', 'hide'];
const playingActions: Cue['action'][] = ['playProfile', 'reverseProfile', 'setProfileTime'];

export function unknownStormMessage(id: string, ids: string[]): string {
  return `The scene has no storm ${quote(id)}.${didYouMean(id, ids)}`;
}

export function checkCues({ cues, storms }: Scene, flag: Flag): void {
  const ids = storms.map(({ id }) => id);
  cues.forEach((cue, index) => {
    const path = `cues.${index}`;
    if (cue.storm !== '' && !ids.includes(cue.storm)) {
      flag('unknown-storm', [`${path}.storm`], unknownStormMessage(cue.storm, ids));
    }
    for (const key of ['seconds', 'loop', 'key'] as const) {
      if (key === cueValueKeys[cue.action]) continue;
      flag('idle-cue', [`${path}.${key}`], `"${cue.action}" takes no "${key}". A cue is given at its "time".`);
    }
    const profiles = storms.filter(({ id }) => isFor(cue, id)).map(({ preset }) => preset.profile);
    const reasons = playingActions.includes(cue.action) ? profiles.map(whyUnplayable) : [];
    if (reasons[0] && reasons.every(Boolean)) {
      flag('cannot-play', [`${path}.action`], `The storm's profile cannot play, because ${reasons[0]}.`);
    } else if (cue.action !== 'applyPreset' && profiles.length > 0) checkValue(cue, path, profiles, flag);
  });
  for (const storm of storms) checkFirstCreate(storm, cues, flag);
}

/** A profile's playhead or key is out of reach only if it is for every storm that the cue is for. */
function checkValue(cue: ActionCue, path: string, profiles: Profile[], flag: Flag): void {
  const key = cueValueKeys[cue.action];
  if (!key || key === 'loop' || cue.action === 'setMotionTime') return;
  const ends = profiles.flatMap(({ keys }) => keys.map(({ time }, index) => (key === 'key' ? index : time)));
  const range: Range = cue.action.endsWith('Seconds') ? durationRange : [0, Math.max(...ends)];
  const actsAs = clamp(cue[key], ...range);
  if (actsAs === cue[key]) return;
  const message = `"${path}.${key}" is ${cue[key]} and acts as ${actsAs}: here "${cue.action}" takes ${describeRange(range)}.`;
  flag('clamped', [`${path}.${key}`, `${path}.action`], message, [], { actsAs });
}

/** Storms start mature, so the obvious way to write "form at 5 s" does nothing. */
function checkFirstCreate({ id, state }: StormPlacement, cues: Cue[], flag: Flag): void {
  const own = cues.filter((cue) => isFor(cue, id) && lifecycleActions.includes(cue.action));
  const first = own.reduce<Cue | undefined>((a, b) => (a && a.time <= b.time ? a : b), undefined);
  if (state !== 'mature' || first?.action !== 'create') return;
  const path = `cues.${cues.indexOf(first)}`;
  const message = `"create" does nothing to ${quote(id)}, which starts mature. Give that storm "state": "hidden".`;
  flag('idle-cue', [`${path}.action`, path], message);
}
