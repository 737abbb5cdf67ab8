/** From a loaded scene to the one that a preview shows: with the gestures and playheads of visual editors. */
import { cueOf, type Cue } from '../../schemas/cues';
import type { Intent } from '../../schemas/edit/intent';
import type { LoadResult } from '../../schemas/load';
import { withIntent } from '../../schemas/paint/draft';
import type { Scene } from '../../schemas/scene';

/** The key that a profile's editor has selected, and its playhead unless it is stopped. */
export interface Playhead {
  key: number;
  time?: number;
}

export interface Staged {
  scene: Scene;
  /** By the id of the storm that each holds. */
  playheads: Map<string, Playhead>;
}

interface Edits {
  intentOf(file: string): Intent | undefined;
  playheads: ReadonlyMap<string, Playhead>;
}

export function staged(scene: Scene, origins: LoadResult['origins'], edits: Edits): Staged {
  const drafted = <Value extends object>(kind: 'profile' | 'flow', value: Value): Value => {
    const intent = edits.intentOf(origins.get(value) ?? '');
    try {
      return intent ? withIntent(kind, value, intent) : value;
    } catch {
      // The editor says so when a gesture no longer fits its file.
      return value;
    }
  };
  const playheads = new Map<string, Playhead>();
  const storms = scene.storms.map((storm) => {
    const { preset } = storm;
    const playhead = edits.playheads.get(origins.get(preset.profile) ?? '');
    if (playhead) playheads.set(storm.id, playhead);
    return {
      ...storm,
      preset: { ...preset, profile: drafted('profile', preset.profile), flow: drafted('flow', preset.flow) },
    };
  });
  return { scene: { ...scene, storms }, playheads };
}

/** Cues that hold each profile at its playhead: at the start, and again after each of `cues` that would move it. */
export function holdingCues(playheads: Staged['playheads'], cues: Cue[]): Cue[] {
  if (playheads.size === 0) return [];
  const times = new Set([0, ...cues.filter(({ action }) => action.includes('Profile')).map(({ time }) => time)]);
  return [...playheads].flatMap(([storm, { key, time: seconds }]) =>
    [...times].flatMap((time) => [
      cueOf('selectProfileKey', { time, storm, key }),
      cueOf('stopProfile', { time, storm }),
      ...(seconds === undefined ? [] : [cueOf('setProfileTime', { time, storm, seconds })]),
    ]),
  );
}
