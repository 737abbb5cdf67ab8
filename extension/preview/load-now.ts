/** Loads an asset once, with any unsaved text, for a command or a program. Its first error is thrown. */
import { Uri } from 'vscode';
import { withText } from '../../schemas/edit/lineage';
import { loadAsset, type LoadResult } from '../../schemas/load';
import type { Preset } from '../../schemas/preset';
import { isError } from '../../schemas/problem';
import type { Scene } from '../../schemas/scene';
import { fileNameOf } from '../uris';
import { WorkspaceFiles } from '../workspace-files';

export function loadNow(asset: Uri, shownOn?: string): Promise<LoadResult> {
  return loadAsset(asset.toString(), new WorkspaceFiles(true), { shownOn });
}

export async function loadScene(asset: Uri): Promise<Scene> {
  return checked(await loadNow(asset)).scene;
}

/** From a preset's file, or `builtin:<name>`. */
export async function loadPreset(source: Uri | string): Promise<Preset> {
  const files = new WorkspaceFiles(true);
  // A built-in has no file, so an unsaved one that extends it stands in.
  const file = typeof source === 'string' ? 'untitled:preset' : source.toString();
  const reader = typeof source === 'string' ? withText(files, file, JSON.stringify({ extends: source })) : files;
  const { storms } = checked(await loadAsset(file, reader, { kind: 'preset' })).scene;
  return storms[0]?.preset as Preset;
}

export function checked({ scene, value, problems, dependencies }: LoadResult): { scene: Scene; value: unknown } {
  if (scene) return { scene, value };
  const error = problems.find(isError);
  throw new Error(`${fileNameOf(Uri.parse(error?.file ?? dependencies[0] ?? ''))}:${error?.line}: ${error?.message}`);
}
