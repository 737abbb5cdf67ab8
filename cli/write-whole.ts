import { mkdirSync, renameSync, rmSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import { messageOf } from '../schemas/wording';
import { CliError } from './command';

/** Writes a file whole or not at all, making its folder if need be. A file already there is kept on failure. */
export function writeWhole(file: string, bytes: Uint8Array): void {
  const folder = ensureFolder(path.dirname(file));
  const partial = path.join(folder, `.stormwright-${process.pid}.partial`);
  try {
    writeFileSync(partial, bytes);
    renameSync(partial, file);
  } catch (error) {
    rmSync(partial, { force: true });
    throw new CliError(`Cannot write ${file}: ${messageOf(error)}`);
  }
}

export function ensureFolder(folder: string): string {
  try {
    mkdirSync(folder, { recursive: true });
    return folder;
  } catch (error) {
    throw new CliError(`Cannot make the folder ${folder}: ${messageOf(error)}`);
  }
}
