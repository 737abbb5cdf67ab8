/** Values as people type them, on a command line or in a prompt. `label` is what the message calls the value. */
import { alternatives, quote } from './wording';

export function oneOf<Name extends string>(label: string, text: string, names: readonly Name[]): Name {
  const name = names.find((candidate) => candidate === text);
  if (name === undefined) throw new Error(`${label} must be ${alternatives(names)}, not ${quote(text)}.`);
  return name;
}

export function parseNumber(label: string, text: string, low: number, high: number): number {
  const value = text.trim() === '' ? NaN : Number(text);
  if (value >= low && value <= high) return value;
  throw new Error(`${label} must be a number from ${low} to ${high}, not ${quote(text)}.`);
}
