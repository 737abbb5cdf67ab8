import type { ExportJob } from '../engine/export/format';
import { assetKindOf } from '../schemas/kinds';
import { loadAsset, type Override } from '../schemas/load';
import { isError } from '../schemas/problem';
import type { Scene } from '../schemas/scene';
import { quote } from '../schemas/wording';
import { CliError, exitCodes } from './command';
import { nodeFiles } from './files';
import { assetFile } from './find-assets';
import { formatText } from './format-text';

/** The scene that an asset shows, after the arguments of `--set`. Problems go to stderr, and errors end the command. */
export async function loadScene(file: string, sets: string[]): Promise<Scene> {
  return (await loadShown(file, sets)).scene;
}

/** The same, with the asset itself. */
export async function loadShown(file: string, sets: string[]): Promise<Pick<ExportJob, 'scene' | 'asset'>> {
  const kind = assetKindOf(file);
  const { scene, value, problems } = await loadAsset(assetFile(file), nodeFiles, { overrides: sets.map(parseSet) });
  process.stderr.write(formatText(problems));
  if (scene && kind) return { scene, asset: { kind, value } };
  if (problems.some((problem) => isError(problem) && problem.override !== undefined)) {
    throw new CliError('A --set cannot be applied.');
  }
  throw new CliError(`${file} has errors.`, exitCodes.assetFault);
}

function parseSet(argument: string): Override {
  const [, path, json] = /^([^=]+)=(.*)$/s.exec(argument) ?? [];
  if (path === undefined || json === undefined) {
    throw new CliError(`--set takes key.path=JSON, such as shape.radius=4000, not ${quote(argument)}.`);
  }
  try {
    return { path, value: JSON.parse(json) };
  } catch {
    throw new CliError(
      `--set ${path}: ${quote(json)} is not JSON. Decimals take a point, and text needs double quotes ` +
        `that the shell leaves in place: --set '${path}="text"'`,
    );
  }
}
