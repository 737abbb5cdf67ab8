import { alternatives, quote } from '../schemas/wording';

export const exitCodes = { fine: 0, assetFault: 1, callFault: 2 } as const;

export interface Command {
  /** Shown by `--help`. The first line is the synopsis. */
  usage: string;
  /** Resolves to the exit code. */
  run(args: string[]): Promise<number>;
}

/** Ends the command with this message. By default the fault is in the call or the machine. */
export class CliError extends Error {
  constructor(
    message: string,
    readonly exitCode: number = exitCodes.callFault,
  ) {
    super(message);
  }
}

/** The value of an option that takes one of a few words. */
export function oneOf<Name extends string>(option: string, value: string, names: readonly Name[]): Name {
  const name = names.find((candidate) => candidate === value);
  if (name === undefined) throw new CliError(`${option} must be ${alternatives(names)}, not ${quote(value)}.`);
  return name;
}

export function parseNumber(option: string, text: string, low: number, high: number): number {
  const value = text.trim() === '' ? NaN : Number(text);
  if (value >= low && value <= high) return value;
  throw new CliError(`${option} must be a number from ${low} to ${high}, not ${quote(text)}.`);
}

/** The only positional argument. `verb` is what the command does with it. */
export function oneAsset([asset, extra]: string[], verb: string): string {
  if (asset === undefined) throw new CliError(`Name the asset to ${verb}.`);
  if (extra !== undefined) throw new CliError(`Name one asset: ${quote(extra)} is a second.`);
  return asset;
}
