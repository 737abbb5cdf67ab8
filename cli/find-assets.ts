import { readdirSync } from 'node:fs';
import path from 'node:path';
import { assetKindOf, assetPatterns } from '../schemas/kinds';
import { CliError } from './command';
import { statsOf } from './files';

const skippedFolders = new Set(['node_modules', '.git']);

/** The absolute path of an asset that was named on the command line. */
export function assetFile(argument: string): string {
  const stats = statsOf(argument);
  if (!stats) throw new CliError(`${argument} does not exist.`);
  if (!stats.isFile() || !assetKindOf(argument)) {
    throw new CliError(`${argument} is not an asset: expected a file named ${assetPatterns}.`);
  }
  return path.resolve(argument);
}

/** The asset that an argument names, or all those below it if it is a folder. There is at least one. */
export function findAssets(argument: string): string[] {
  if (!statsOf(argument)?.isDirectory()) return [assetFile(argument)];
  const assets = [...assetsBelow(path.resolve(argument))];
  if (assets.length === 0) throw new CliError(`There are no assets (${assetPatterns}) in ${argument}`);
  return assets;
}

/** Links to folders are not followed, so the search cannot loop. */
function* assetsBelow(folder: string): Generator<string> {
  for (const entry of readdirSync(folder, { withFileTypes: true })) {
    if (entry.isDirectory()) {
      if (!skippedFolders.has(entry.name)) yield* assetsBelow(path.join(folder, entry.name));
    } else if (assetKindOf(entry.name)) {
      yield path.join(folder, entry.name);
    }
  }
}
