import { quote } from '../schemas/wording';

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

/** The only positional argument. `verb` is what the command does with it. */
export function oneAsset([asset, extra]: string[], verb: string): string {
  if (asset === undefined) throw new CliError(`Name the asset to ${verb}.`);
  if (extra !== undefined) throw new CliError(`Name one asset: ${quote(extra)} is a second.`);
  return asset;
}
