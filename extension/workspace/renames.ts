/** Updates references as part of a rename or move, so that one Undo takes back both. */
import { Uri, WorkspaceEdit, workspace, type Disposable, type FileRenameEvent } from 'vscode';
import { toTextEdit } from '../language/convert';
import type { Service } from '../service/protocol';
import { afterRename } from '../uris';

export function followRenames(service: Service): Disposable[] {
  /** The files that are being edited for a rename, and had no unsaved changes of the user's. */
  let toSave: Uri[] = [];

  async function editFor({ files }: FileRenameEvent): Promise<WorkspaceEdit> {
    toSave = [];
    const moves = files.map(({ oldUri, newUri }) => ({ from: oldUri.toString(), to: newUri.toString() }));
    const planned = await service.editsForMoves(moves);
    const unsaved = new Set(workspace.textDocuments.filter(({ isDirty }) => isDirty).map(({ uri }) => uri.toString()));
    const edit = new WorkspaceEdit();
    for (const { file, edits } of planned) {
      const uri = Uri.parse(file);
      edit.set(uri, edits.map(toTextEdit));
      if (!unsaved.has(file) && workspace.getConfiguration('files.refactoring', uri).get('autoSave')) toSave.push(uri);
    }
    return edit;
  }

  /** The editor leaves them unsaved, and until they are saved the references on disk are broken. */
  async function save({ files }: FileRenameEvent): Promise<void> {
    for (const uri of toSave.splice(0)) {
      const moved = files.map(({ oldUri, newUri }) => afterRename(uri, oldUri, newUri)).find(Boolean);
      const document = await workspace.openTextDocument(moved ?? uri);
      if (document.isDirty) await document.save();
    }
  }

  return [workspace.onWillRenameFiles((event) => event.waitUntil(editFor(event))), workspace.onDidRenameFiles(save)];
}
