/** Runtime commands on a timeline. A scene's file, the preview, the command palette and the API all give these. */
import {
  boolean,
  choice,
  group,
  list,
  number,
  text,
  type ListField,
  type NumberField,
  type Range,
  type ValueOf,
} from './field';
import type { Preset } from './preset';
import { formation } from './preset/formation';

/** Thirty days. No cue, timeline or simulation reaches past it. */
export const longestTime = 30 * 86_400;
export const timeRange: Range = [0, longestTime];
export const mostCues = 4096;

export const cueActions = {
  create: 'Grows the storm, from wherever it is in its life.',
  dissolve: 'Frays the storm away, from wherever it is in its life.',
  showMature: 'Shows the storm fully grown at once.',
  hide: 'Hides the storm at once.',
  setCreateSeconds: 'Makes forming take `seconds`.',
  setDissolveSeconds: 'Makes dissolving take `seconds`.',
  playLightning: 'Starts a lightning sequence at once. More follow, with pauses between them.',
  stopLightning: 'Ends the running sequence, and starts no more.',
  enableMotion: 'Lets the rings turn.',
  disableMotion: 'Puts the rings at rest, as `motion.enabled` false does.',
  pauseMotion: 'Holds the rings and the flow where they are.',
  resumeMotion: 'Lets paused motion go on.',
  resetMotion: 'Sets the motion clock to 0.',
  setMotionTime: 'Sets the motion clock to `seconds`.',
  playProfile: 'Plays the profile sequence forward from its playhead.',
  reverseProfile: 'Plays the profile sequence backward from its playhead.',
  pauseProfile: 'Holds the blend of profile keys.',
  stopProfile: 'Stops the profile sequence, and goes back to the selected key.',
  loopProfile: 'Turns looping of the profile sequence on or off, as `loop` says.',
  setProfileTime: 'Moves the playhead of the profile sequence to `seconds`.',
  selectProfileKey: 'Selects the profile key that is shown while the sequence is stopped: `key`.',
} as const;

export type CueAction = keyof typeof cueActions;

export const cueField = group(
  'A command, and when it is given.',
  {
    time: number({ default: 0, range: timeRange, unit: 's', description: 'When the command is given.' }),
    storm: text({ default: '', description: 'The `id` of the storm that it is for. Leave it out for every storm.' }),
    action: choice<CueAction>({ default: 'create', choices: cueActions, description: 'The command.' }),
    seconds: number({
      default: 0,
      range: timeRange,
      unit: 's',
      description: 'The value for `setCreateSeconds`, `setDissolveSeconds`, `setMotionTime` and `setProfileTime`.',
    }),
    loop: boolean({ default: true, description: 'The value for `loopProfile`.' }),
    key: number({
      default: 0,
      range: [0, 15],
      integer: true,
      description: 'The value for `selectProfileKey`: the place of a key in the profile file, counted from 0.',
    }),
  },
  { time: 20, storm: 'main', action: 'dissolve' },
);

/** The key of a cue that an action takes its value from. The other actions take none. */
export const cueValueKeys: Partial<Record<Cue['action'], 'seconds' | 'loop' | 'key'>> = {
  setCreateSeconds: 'seconds',
  setDissolveSeconds: 'seconds',
  setMotionTime: 'seconds',
  setProfileTime: 'seconds',
  loopProfile: 'loop',
  selectProfileKey: 'key',
};

/** The durations that `setCreateSeconds` and `setDissolveSeconds` can give. */
export const durationRange = (formation.fields.createSeconds as NumberField).range;

/** Only a program or the command palette gives this one: a file names its presets under `storms`. */
export interface PresetCue {
  time: number;
  storm: string;
  action: 'applyPreset';
  preset: Preset;
}

export type ActionCue = ValueOf<typeof cueField>;
export type Cue = ActionCue | PresetCue;

/** A cue with defaults for what is left out. */
export function cueOf(action: CueAction, values: Partial<ActionCue> = {}): ActionCue {
  return { ...cueField.default, ...values, action };
}

export function isFor({ storm = '' }: { storm?: string }, id: string): boolean {
  return storm === '' || storm === id;
}

export const cuesField: ListField<Cue> = list<Cue>({
  item: cueField,
  length: [0, mostCues],
  defaultLength: 0,
  defaultsAt: () => ({}),
  description: 'Commands on a timeline, in any order. Those at one time are given in the order written.',
});
