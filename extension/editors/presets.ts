/** `Save Preset As…` and `Load Preset…`. */
import { commands, Uri, window, workspace, type TextDocument } from 'vscode';
import { copyOfPreset } from '../../schemas/edit/copy-preset';
import { withText } from '../../schemas/edit/lineage';
import { loadAsset, type FileReader } from '../../schemas/load';
import { isError } from '../../schemas/problem';
import { fileNameOf } from '../uris';
import { statOf, WorkspaceFiles } from '../workspace-files';
import { askForAssetFile, createFile } from '../workspace/new-asset';
import type { WorkspaceIndex } from '../workspace/start';
import { pickAsset, referenceFrom } from './asset-picker';
import { EditQueue } from './edit-queue';
import { asMessage } from './messages';

async function copyFor(destination: Uri, source: Uri | string, files: FileReader): Promise<string> {
  const file = source.toString();
  const error = source instanceof Uri && (await loadAsset(file, files, { kind: 'preset' })).problems.find(isError);
  if (error) {
    throw new Error(`Nothing was copied. ${fileNameOf(Uri.parse(error.file))}:${error.line}: ${error.message}`);
  }
  return copyOfPreset(file, destination.toString(), files, (to) => referenceFrom(destination, Uri.parse(to)));
}

/** The file that is being edited stays open, and stays as it is. */
export async function savePresetAs(document: TextDocument): Promise<void> {
  const { uri } = document;
  const name = `${fileNameOf(uri).replace(/\.storm\.json$/i, '')}-copy`;
  const destination = await askForAssetFile('preset', { name, title: 'Save Preset As', mayExist: true });
  if (!destination) return;
  const own = await EditQueue.of(document).run(() => document.getText());
  const text = await copyFor(destination, uri, withText(new WorkspaceFiles(true), uri.toString(), own));
  const shownName = workspace.asRelativePath(destination);
  if (await statOf(destination)) {
    if (!(await window.showWarningMessage(`${shownName} exists. Replace it?`, { modal: true }, 'Replace'))) return;
    // Through its document, so that an editor that has it open can undo this.
    const replaced = await workspace.openTextDocument(destination);
    await EditQueue.of(replaced).replace(text);
    if (replaced.isDirty && !(await replaced.save())) throw new Error(`${shownName} could not be saved.`);
  } else {
    await createFile(destination, text);
  }
  void window
    .showInformationMessage(`Saved ${asMessage(shownName)}.`, 'Open')
    .then((chosen) => chosen && commands.executeCommand('stormwright.openVisualEditor', destination));
}

export async function loadPreset(document: TextDocument, index: WorkspaceIndex): Promise<void> {
  const { uri } = document;
  const others = (await index.assets('preset')).filter((file) => file.toString() !== uri.toString());
  const source = await pickAsset(`Copy which preset into ${fileNameOf(uri)}?`, others, 'preset');
  if (source === undefined) return;
  await EditQueue.of(document).replace(await copyFor(uri, source, new WorkspaceFiles(true)));
}
