import exampleNoises from './json/builtin-noises.json';
import examplePresets from './json/builtin-presets.json';
import exampleWeathers from './json/builtin-weathers.json';
import type { AssetKindName } from './kinds';

export const builtinPrefix = 'builtin:';

/** The text of each `builtin:<name>` asset. It is checked like a file, and can refer only to other built-ins. */
export const builtins: Record<AssetKindName, Record<string, string>> = {
  preset: { default: '{}', ...examplePresets },
  profile: { default: '{}' },
  flow: { default: '{}' },
  noise: exampleNoises,
  weather: exampleWeathers,
  scene: {},
};

export function builtinReferences(kind: AssetKindName): string[] {
  return Object.keys(builtins[kind]).map((name) => builtinPrefix + name);
}
