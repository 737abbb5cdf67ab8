/** Goes between a file's text and its visual editor. */
import { commands, TabInputCustom, TabInputText, Uri, window } from 'vscode';
import { visualKinds, type VisualKind } from '../../schemas/editor-protocol';
import { assetKindOf, assetKinds } from '../../schemas/kinds';
import { fileNameOf } from '../uris';
import { viewTypeOf } from './view-types';

/** The file that a menu passed to a command, or else that of the active tab. */
export function targetOf(argument: unknown): Uri | undefined {
  if (argument instanceof Uri) return argument;
  const input = window.tabGroups.activeTabGroup.activeTab?.input;
  return input instanceof TabInputText || input instanceof TabInputCustom
    ? input.uri
    : window.activeTextEditor?.document.uri;
}

export function visualKindOf(file: Uri): VisualKind | undefined {
  return visualKinds.find((kind) => kind === assetKindOf(fileNameOf(file)));
}

async function askForKind(): Promise<VisualKind | undefined> {
  const items = visualKinds.map((name) => ({ name, label: assetKinds[name].title }));
  return (await window.showQuickPick(items, { placeHolder: 'What does this untitled file hold?' }))?.name;
}

export async function openVisualEditor(file: Uri | undefined): Promise<void> {
  const named = file && visualKindOf(file);
  if (!file || (!named && file.scheme !== 'untitled')) {
    const patterns = visualKinds.map((kind) => `*${assetKinds[kind].suffix}`).join(', ');
    void window.showInformationMessage(`There are visual editors for ${patterns}. Open such a file first.`);
    return;
  }
  const kind = named ?? (await askForKind());
  if (kind) await commands.executeCommand('vscode.openWith', file, viewTypeOf(kind));
}

export async function openAsText(file: Uri | undefined): Promise<void> {
  if (file) await commands.executeCommand('vscode.openWith', file, 'default');
}
