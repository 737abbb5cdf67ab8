/** A table of export options as flags and as help. */
import { parseOptions, type OptionTable, type OptionTexts, type OptionValues } from '../engine/export/options';

type Flags = Record<string, { type: 'string' | 'boolean' }>;

export const setFlag = { set: { type: 'string', multiple: true } } as const;
export const setUsage = '  --set          key.path=JSON: changes a value of the asset for this run; may be repeated';

function flagName(key: string): string {
  return key.replace(/[A-Z]/g, (letter) => `-${letter.toLowerCase()}`);
}

export function flagsOf(table: OptionTable): Flags {
  return Object.fromEntries(
    Object.entries(table).map(([key, { isFlag }]) => [flagName(key), { type: isFlag ? 'boolean' : 'string' }]),
  );
}

export function usageOf(table: OptionTable): string {
  const lines = Object.entries(table).map(([key, { description, choices, isFlag, default: usual }]) => {
    const words = choices ? `: ${Object.keys(choices).join('|')}` : '';
    return `  --${flagName(key).padEnd(12)} ${description}${words}${isFlag || !usual ? '' : ` (default: ${usual})`}`;
  });
  return lines.join('\n');
}

/** `given` is what `parseArgs` found. */
export function valuesOf<Table extends OptionTable>(table: Table, given: Record<string, unknown>): OptionValues<Table> {
  const texts: OptionTexts = {};
  for (const key in table) texts[key] = given[flagName(key)]?.toString();
  return parseOptions(table, texts, (key) => `--${flagName(key)}`);
}
