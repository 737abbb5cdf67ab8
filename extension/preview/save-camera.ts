/** `Save View as Camera`. */
import { commands, window, workspace, type Uri } from 'vscode';
import type { Camera } from '../../engine/runtime/camera';
import type { Intent, JsonObject } from '../../schemas/edit/intent';
import { editedText } from '../../schemas/edit/json-text';
import { assetKindOf, assetKinds, type AssetKindName } from '../../schemas/kinds';
import type { SceneCamera } from '../../schemas/scene';
import { quote } from '../../schemas/wording';
import { referenceFrom } from '../editors/asset-picker';
import { EditQueue } from '../editors/edit-queue';
import { asMessage } from '../editors/messages';
import { fileNameOf, folderOf } from '../uris';
import { askForAssetFile, createFile } from '../workspace/new-asset';
import { addingCamera, freeName, movingCamera, writtenView } from './camera-edits';
import { loadScene } from './load-now';
import { pick } from './prompts';

/** A scene gets one edit, unsaved. Any other asset has no cameras, so it gets a new scene that shows it. */
export async function saveCamera(asset: Uri, view: Camera, time: number): Promise<void> {
  const kind = assetKindOf(asset.path) ?? 'preset';
  if (kind !== 'scene') return saveInNewScene(asset, kind, view);
  const document = await workspace.openTextDocument(asset);
  const { version } = document;
  const intent = await askForEdit((await loadScene(asset)).cameras, view, time);
  if (!intent) return;
  // The edit names a camera by its place in the list.
  if (document.version !== version) throw new Error('The scene changed in the meantime, so no camera was saved.');
  await EditQueue.of(document).edit(intent);
  window.setStatusBarMessage(`The view is in ${asMessage(fileNameOf(asset))}, which is not yet saved.`, 8000);
}

async function askForEdit(cameras: SceneCamera[], view: Camera, time: number): Promise<Intent | undefined> {
  const when = time < 0.005 ? 'from the start' : `at ${Number(time.toFixed(2))} s`;
  const moves = cameras.map((camera, index): [string, Intent] => [
    `Have ${quote(camera.name)} show it ${when}`,
    movingCamera(camera, index, view, time),
  ]);
  const chosen =
    moves.length > 0 ? await pick<Intent | 'new'>('Keep this view', [['New camera…', 'new'], ...moves]) : 'new';
  if (chosen !== 'new') return chosen;
  const name = await window.showInputBox({
    title: 'Save View as Camera',
    prompt: 'A name for the camera',
    value: freeName(cameras),
    validateInput: (typed) =>
      typed.trim() === ''
        ? 'Type a name.'
        : cameras.some((camera) => camera.name === typed.trim())
          ? 'The scene has a camera of that name.'
          : undefined,
  });
  return name === undefined ? undefined : addingCamera(name.trim(), view);
}

async function saveInNewScene(asset: Uri, kind: AssetKindName, view: Camera): Promise<void> {
  if (kind !== 'preset' && kind !== 'weather') {
    throw new Error('Only a scene has cameras. Name this file in a preset, and save the view of that.');
  }
  if (asset.scheme === 'untitled') throw new Error('Save the file first, so that a scene can refer to it.');
  const name = fileNameOf(asset).slice(0, -assetKinds[kind].suffix.length);
  const file = await askForAssetFile('scene', { folder: folderOf(asset), name, title: 'Save View in a New Scene' });
  if (!file) return;
  const shown = [{ preset: referenceFrom(file, asset) }];
  const value: JsonObject = {
    [kind === 'preset' ? 'storms' : 'weather']: shown,
    cameras: [{ name: freeName([]), ...writtenView(view) }],
  };
  await createFile(file, editedText('', { op: 'set', path: [], value }));
  await commands.executeCommand('vscode.open', file, { preview: false, viewColumn: 1 });
}
