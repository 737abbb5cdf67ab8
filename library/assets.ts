/** `stormwright/assets`: from a URL or from text to a checked scene. It needs no GPU and no DOM. */
import { builtinPrefix, builtinReferences } from '../schemas/builtins';
import { assetKindOf, type AssetKindName } from '../schemas/kinds';
import { loadAsset, type FileReader } from '../schemas/load';
import type { Preset } from '../schemas/preset';
import { isError, type Problem } from '../schemas/problem';
import type { Scene } from '../schemas/scene';
import { quote } from '../schemas/wording';
import { AssetError } from './asset-error';
import { heldFiles, plainPath, webFiles, type Fetch, type HeldFiles } from './readers';

export { AssetError };
export type { Preset, Problem, Scene };

export interface LoadOptions {
  /** Text or bytes by path. With these the source is one of the paths, and nothing is fetched. */
  files?: HeldFiles;
  /** Used in place of the global `fetch`, to add credentials or a signal, or to read from elsewhere. */
  fetch?: Fetch;
  /** For a source whose name does not tell its kind. */
  kind?: AssetKindName;
  /** Values by key path, as `--set` takes them: `{ "clock.hour": 19 }` for a scene. */
  set?: Record<string, unknown>;
  /** Called for each warning, such as a value that is clamped. */
  onWarning?: (problem: Problem) => void;
}

/**
 * The scene that an asset of any kind shows. The source is a URL, a path among `files`, or `builtin:<name>` for a
 * preset or a weather. Rejects with an `AssetError`.
 */
export async function loadScene(source: string | URL, options: LoadOptions = {}): Promise<Scene> {
  const { file, files, kind } = locate(String(source), options);
  const overrides = Object.entries(options.set ?? {}).map(([path, value]) => ({ path, value }));
  const { scene, problems } = await loadAsset(file, files, { kind, overrides });
  for (const problem of problems) if (!isError(problem)) options.onWarning?.(problem);
  if (!scene) throw new AssetError(problems.filter(isError));
  return scene;
}

/** A preset for a storm's `applyPreset`. */
export async function loadPreset(source: string | URL, options: Omit<LoadOptions, 'kind'> = {}): Promise<Preset> {
  const { storms } = await loadScene(source, { ...options, kind: 'preset' });
  return storms[0]?.preset as Preset;
}

function locate(source: string, options: LoadOptions): { file: string; files: FileReader; kind?: AssetKindName } {
  const { files, kind } = options;
  if (source.startsWith(builtinPrefix)) {
    // A built-in has no file, so one that extends it stands in.
    const standIn = heldFiles({ builtin: JSON.stringify({ extends: source }) });
    const isWeather = builtinReferences('weather').includes(source);
    return { file: 'builtin', files: standIn, kind: kind ?? (isWeather ? 'weather' : 'preset') };
  }
  if (files) return { file: plainPath(source), files: heldFiles(files), kind };
  if (/^\s*\{/.test(source))
    throw new TypeError('The source is a URL or a path. Pass the text of an asset in "files".');
  if (!URL.canParse(source) && !('location' in globalThis)) {
    throw new TypeError(`Outside a page ${quote(source)} is relative to nothing. Pass a whole URL, or "files".`);
  }
  const { url } = new Request(source);
  return { file: url, files: webFiles(options.fetch ?? fetch), kind: kind ?? assetKindOf(new URL(url).pathname) };
}
