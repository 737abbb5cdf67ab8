/** The host's side of a reference picker. */
import { commands, Uri, workspace } from 'vscode';
import { valueAt, type Path } from '../../schemas/edit/intent';
import { targetOf, walkLineage } from '../../schemas/edit/lineage';
import { fieldAt, fileSuffixes, isPathField } from '../../schemas/field';
import { assetKinds, nounFor } from '../../schemas/kinds';
import { folderOf } from '../uris';
import { WorkspaceFiles } from '../workspace-files';
import { askForAssetFile, createFile } from '../workspace/new-asset';
import type { WorkspaceIndex } from '../workspace/start';
import { pickAsset, referenceFrom, type Option } from './asset-picker';
import { openVisualEditor, visualKindOf } from './open';
import type { VisualEditor } from './visual-editor';

const mostFiles = 2000;

export async function pickReference(editor: VisualEditor, path: Path, index: WorkspaceIndex): Promise<void> {
  const { kind, document } = editor;
  const field = fieldAt(assetKinds[kind].root, path);
  if (!isPathField(field)) return;
  const { uri, isUntitled } = document;
  const wanted = field.type === 'reference' ? field.kind : undefined;
  const noun = wanted ? nounFor(wanted) : field.type;
  const found = await (field.type === 'reference'
    ? index.assets(field.kind)
    : workspace.findFiles(`**/*${fileSuffixes[field.type]}`, undefined, mostFiles));
  // A file cannot extend itself, or one that extends it.
  const barred = new Set(wanted === kind ? [uri, ...(await index.usersOf(uri))].map(String) : []);
  const files = found.filter((file) => !barred.has(file.toString()) && referenceFrom(uri, file) !== undefined);

  const others: Option<{ action: 'new' | 'none' }>[] = [{ label: '$(discard) None', value: { action: 'none' } }];
  if (wanted && wanted !== kind && !isUntitled) others.push({ label: `$(add) New ${noun}…`, value: { action: 'new' } });
  const advice = isUntitled ? ' To refer to other files, save this one in a folder first.' : '';
  let chosen = await pickAsset(`Which ${noun}?${advice}`, files, wanted, others);
  if (chosen instanceof Object && 'action' in chosen) {
    if (chosen.action === 'none' || !wanted) return editor.commit({ op: 'remove', path, prune: true });
    const name = uri.path.replace(/^.*\/|\.[^.]+\.json$/gi, '');
    chosen = await askForAssetFile(wanted, { folder: folderOf(uri), name });
    if (chosen) await createFile(chosen, '{}\n');
  }
  const value = chosen instanceof Uri ? referenceFrom(uri, chosen) : chosen;
  if (value !== undefined) await editor.commit({ op: 'set', path, value });
}

/** An inherited path starts from the ancestor that has it. */
export async function openReference({ kind, document }: VisualEditor, path: Path): Promise<void> {
  const files = new WorkspaceFiles(true);
  for await (const { file, written } of walkLineage(kind, document.uri.toString(), files)) {
    const reference = valueAt(written, path);
    if (typeof reference !== 'string') continue;
    const target = targetOf(reference, file, files);
    if (target === undefined || (await files.size(target)) === undefined) {
      throw new Error('That file does not exist.');
    }
    const uri = Uri.parse(target);
    return visualKindOf(uri) ? openVisualEditor(uri) : commands.executeCommand('vscode.open', uri);
  }
}
