/** What the runtime's commands ask the user for. Each gives undefined if the user backs out. */
import { window } from 'vscode';
import { longestTime } from '../../schemas/cues';
import type { Preset } from '../../schemas/preset';
import type { Profile } from '../../schemas/profile';
import { asLabel, pickAsset } from '../editors/asset-picker';
import type { WorkspaceIndex } from '../workspace/start';
import { loadPreset } from './load-now';

export async function pick<Value>(title: string, choices: [label: string, Value][]): Promise<Value | undefined> {
  const items = choices.map(([label, value]) => ({ label: asLabel(label), value }));
  return (await window.showQuickPick(items, { placeHolder: title }))?.value;
}

/** The id of a storm, or '' for all of them. With one storm there is nothing to ask. */
export async function pickStorm(ids: string[]): Promise<string | undefined> {
  return ids.length < 2
    ? ''
    : pick('Which storm?', [['All storms', ''], ...ids.map((id): [string, string] => [id, id])]);
}

export function pickKey({ keys }: Profile): Promise<number | undefined> {
  return pick(
    'Which key?',
    keys.map(({ time }, index) => [`Key ${index + 1}, at ${time} s`, index]),
  );
}

export async function askSeconds(title: string, now: number): Promise<number | undefined> {
  const text = await window.showInputBox({
    title,
    prompt: 'Seconds',
    value: String(Math.round(now * 100) / 100),
    validateInput: (typed) =>
      typed.trim() !== '' && Number(typed) >= 0 && Number(typed) <= longestTime
        ? undefined
        : `Type a number from 0 to ${longestTime}, such as 2.5.`,
  });
  return text === undefined ? undefined : Number(text);
}

export async function pickPreset(index: WorkspaceIndex): Promise<Preset | undefined> {
  const source = await pickAsset('Apply which preset? No file is changed.', await index.assets('preset'), 'preset');
  return source === undefined ? undefined : loadPreset(source);
}
