import { defaultFlow } from './flow';
import { assetKinds } from './kinds';
import { readText } from './load/read';
import { settle } from './load/settle';
import type { Preset } from './preset';
import { isError } from './problem';
import { defaultProfile } from './profile';

/** Every JavaScript host has it, though it is no part of the language. */
declare function structuredClone<Value>(value: Value): Value;

/** A loaded preset, or any of the keys of a preset's file. Only `profile` and `flow` must be as they are loaded. */
export type PresetInput = Partial<Pick<Preset, 'profile' | 'flow'>> & Record<string, unknown>;

/** A copy as it would act if it were loaded from a file. What would be an error there is thrown as a `TypeError`. */
export function sanitised({ profile = defaultProfile, flow = defaultFlow, ...values }: PresetInput): Preset {
  if ('extends' in values || typeof profile !== 'object' || typeof flow !== 'object') {
    throw new TypeError('A preset that is not in a file cannot refer to one. Load it from its file.');
  }
  const { authored, problems } = readText('preset', assetKinds.preset, JSON.stringify(values));
  const error = problems.find(isError);
  if (error || !authored) throw new TypeError(error?.message);
  return structuredClone({ ...(settle(assetKinds.preset, authored, () => undefined) as Preset), profile, flow });
}
