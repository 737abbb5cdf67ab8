import path from 'node:path';
import { assetKindOf, assetPatterns } from '../schemas/kinds';
import { AssetIndex } from '../schemas/workspace/asset-index';
import { CliError } from './command';
import { nodeFiles, statsOf } from './files';

/** The absolute path of an asset that was named on the command line. */
export function assetFile(argument: string): string {
  const stats = statsOf(argument);
  if (!stats) throw new CliError(`${argument} does not exist.`);
  if (!stats.isFile() || !assetKindOf(argument)) {
    throw new CliError(`${argument} is not an asset: expected a file named ${assetPatterns}.`);
  }
  return path.resolve(argument);
}

/** Checks the assets that the arguments name, and all those below the folders among them. Each must have some. */
export async function indexAssets(args: string[], excludes: string[]): Promise<AssetIndex> {
  const folders = args.filter((argument) => statsOf(argument)?.isDirectory());
  const index = new AssetIndex(nodeFiles);
  index.scan(folders.map((folder) => ({ folder: path.resolve(folder), excludes })));
  for (const argument of args) if (!folders.includes(argument)) index.hold(assetFile(argument));
  await index.update();
  const assets = index.assets();
  for (const folder of folders) {
    const start = path.join(path.resolve(folder), path.sep);
    if (assets.some((asset) => asset.startsWith(start))) continue;
    throw new CliError(`There are no assets (${assetPatterns}) in ${folder}`);
  }
  return index;
}
