/** Commands from programs. They are checked as a file's cues are, since a caller in JavaScript can pass anything. */
import { cueField, cueValueKeys, longestTime, type ActionCue, type Cue, type CueAction } from './cues';
import { readText } from './load/read';
import { fill } from './load/authored';
import { assetKinds } from './kinds';
import { isError } from './problem';
import { unknownStormMessage } from './rules/cues';
import { sanitised, type PresetInput } from './sanitise';

/** A cue without its time. Without `storm` it is for every storm. */
export type Command =
  | ({ action: CueAction } & Partial<Omit<ActionCue, 'time' | 'action'>>)
  | { action: 'applyPreset'; storm?: string; preset: PresetInput };

/** The cue at `time` that a command stands for, with its value clamped. A faulty command is thrown as an error. */
export function checkedCommand(command: Command, stormIds: string[], time = 0): Cue {
  const { storm = '' } = command;
  if (storm !== '' && !stormIds.includes(storm)) throw new RangeError(unknownStormMessage(String(storm), stormIds));
  if (command.action === 'applyPreset')
    return { time, storm, action: 'applyPreset', preset: sanitised(command.preset) };

  const text = JSON.stringify({ ...command, action: command.action ?? null });
  const { authored, problems } = readText('command', { ...assetKinds.scene, root: cueField }, text);
  const error = problems.find(isError);
  if (error) throw new TypeError(error.message);
  const valueKey = cueValueKeys[command.action];
  if (valueKey && valueKey !== 'loop' && command[valueKey] === undefined) {
    throw new TypeError(`"${command.action}" needs "${valueKey}".`);
  }
  return { ...(fill(cueField, authored, () => undefined) as ActionCue), time };
}

export function checkedSeconds(seconds: number): number {
  if (typeof seconds === 'number' && seconds >= 0 && seconds <= longestTime) return seconds;
  throw new RangeError(`Seconds must be a number from 0 to ${longestTime}, not ${seconds}.`);
}
