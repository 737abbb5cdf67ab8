/** Loads an asset once, with any unsaved text, for a command or a program. Its first error is thrown. */
import { Uri } from 'vscode';
import { withText } from '../../schemas/edit/lineage';
import { loadAsset, type FileReader, type LoadOptions } from '../../schemas/load';
import type { Preset } from '../../schemas/preset';
import { isError } from '../../schemas/problem';
import type { Scene } from '../../schemas/scene';
import { fileNameOf } from '../uris';
import { WorkspaceFiles } from '../workspace-files';

export function loadScene(asset: Uri): Promise<Scene> {
  return sceneIn(asset.toString(), new WorkspaceFiles(true));
}

/** From a preset's file, or `builtin:<name>`. */
export async function loadPreset(source: Uri | string): Promise<Preset> {
  const files = new WorkspaceFiles(true);
  // A built-in has no file, so an unsaved one that extends it stands in.
  const file = typeof source === 'string' ? 'untitled:preset' : source.toString();
  const reader = typeof source === 'string' ? withText(files, file, JSON.stringify({ extends: source })) : files;
  const { storms } = await sceneIn(file, reader, { kind: 'preset' });
  return storms[0]?.preset as Preset;
}

async function sceneIn(file: string, files: FileReader, options?: LoadOptions): Promise<Scene> {
  const { scene, problems } = await loadAsset(file, files, options);
  if (scene) return scene;
  const error = problems.find(isError);
  throw new Error(`${fileNameOf(Uri.parse(error?.file ?? file))}:${error?.line}: ${error?.message}`);
}
