import { isObject } from './edit/intent';
import { assetKinds, type AssetKindName } from './kinds';
import { readText } from './load/read';
import { settle } from './load/settle';
import { defaultPreset, type Preset } from './preset';
import { isError, problemCodes } from './problem';

/** Every JavaScript host has it, though it is no part of the language. */
declare function structuredClone<Value>(value: Value): Value;

/** A loaded preset, or the keys of a preset's file, with the contents of other assets in place of their paths. */
export type PresetInput = Record<string, unknown>;

/** A copy as it would act if it were loaded from a file. What would be an error there is thrown as a `TypeError`. */
export function sanitised(input: PresetInput): Preset {
  if (!isObject(input)) throw new TypeError('A preset must be an object.');
  const { profile = {}, flow = {}, noise = {}, ...values } = input;
  if (!isObject(noise)) throw new TypeError('"noise" must be an object.');
  const noises = Object.entries({ ...defaultPreset.noise, ...noise });
  return {
    // A path stands in for each noise, so that the keys of the group are checked.
    ...(sanitisedAs('preset', { ...values, noise: Object.fromEntries(noises.map(([role]) => [role, ''])) }) as Preset),
    profile: sanitisedAs('profile', profile),
    flow: sanitisedAs('flow', flow),
    noise: Object.fromEntries(noises.map(([role, recipe]) => [role, sanitisedAs('noise', recipe)])),
  } as Preset;
}

/** Loaded strokes and images, which were checked when they were read, and have no written form to go back to. */
function isPacked(key: string, value: unknown): boolean {
  return (key === 'strokes' || key === 'image') && isObject(value) && typeof value.fingerprint === 'string';
}

function sanitisedAs(kind: AssetKindName, value: unknown): unknown {
  const text = JSON.stringify(value, (key, part: unknown) => {
    if (typeof part !== 'string' || !['', 'extends', 'image'].includes(key))
      return isPacked(key, part) ? undefined : part;
    throw new TypeError('A preset that is not in a file cannot refer to one. Load it from its file.');
  });
  const { authored, problems } = readText(kind, assetKinds[kind], text);
  const error = problems.find(isError);
  if (error || !authored) throw new TypeError(error?.message);
  const settled = settle(assetKinds[kind], authored, (code, _, message) => {
    if (problemCodes[code].severity === 'error') throw new TypeError(message);
  });
  return withPacked(structuredClone(settled), value);
}

/** Changes `copy`. */
function withPacked(copy: unknown, given: unknown): unknown {
  if (typeof copy !== 'object' || typeof given !== 'object' || !copy || !given) return copy;
  for (const [key, part] of Object.entries(given)) {
    if (isPacked(key, part)) Reflect.set(copy, key, structuredClone(part));
    else withPacked(Reflect.get(copy, key), part);
  }
  return copy;
}
