/** The `New…` commands. */
import { InputBoxValidationSeverity, Uri, WorkspaceEdit, commands, window, workspace, type Disposable } from 'vscode';
import type { JsonObject } from '../../schemas/edit/intent';
import { editedText } from '../../schemas/edit/json-text';
import materialTexts from '../../schemas/json/material.json';
import { assetKindNames, assetKinds, type AssetKindName } from '../../schemas/kinds';
import { formatVersion } from '../../schemas/limits';
import { isAbsolute, segmentsOf } from '../../schemas/load/paths';
import { asMessage } from '../editors/messages';
import { fileNameOf, folderOf, isAsset, isMaterial } from '../uris';
import { statOf } from '../workspace-files';
import { defaultPresetsFolder, newCommand } from './names';

export const createCommand = 'stormwright.createAsset';

/** Fails, and changes nothing, if the file exists by then. */
export async function createFile(file: Uri, text: string): Promise<void> {
  const edit = new WorkspaceEdit();
  edit.createFile(file, { contents: new TextEncoder().encode(text) });
  if (!(await workspace.applyEdit(edit))) throw new Error(asMessage(`${fileNameOf(file)} could not be created.`));
}

async function createAsset(file: Uri, keys: object = {}): Promise<void> {
  const value = { version: formatVersion, ...keys } as JsonObject;
  await createFile(file, isMaterial(file) ? materialTexts.starter : editedText('', { op: 'set', path: [], value }));
  await commands.executeCommand('vscode.open', file, { preview: false });
}

/** Presets have a folder of their own. Other kinds go beside the asset that is being worked on. */
function usualFolder(kind: AssetKindName): Uri | undefined {
  const { input } = window.tabGroups.activeTabGroup.activeTab ?? {};
  const active = input instanceof Object && 'uri' in input && input.uri instanceof Uri ? input.uri : undefined;
  const activeRoot = active && workspace.getWorkspaceFolder(active);
  const root = (activeRoot ?? workspace.workspaceFolders?.[0])?.uri;
  if (!root) return undefined;
  if (kind !== 'preset') return active && activeRoot && isAsset(active) ? folderOf(active) : root;
  const setting = workspace.getConfiguration('stormwright', root).get('presetsFolder');
  return Uri.joinPath(root, ...segmentsOf(typeof setting === 'string' ? setting : defaultPresetsFolder));
}

interface FileQuestion {
  folder?: Uri;
  name?: string;
  title?: string;
  /** The name of an existing file is taken with a warning. The caller then decides about replacing it. */
  mayExist?: boolean;
}

/** Asks for the name of a new file. */
export async function askForAssetFile(
  kind: AssetKindName,
  {
    folder = usualFolder(kind),
    name = 'untitled',
    title = `New ${assetKinds[kind].title}`,
    mayExist,
  }: FileQuestion = {},
): Promise<Uri | undefined> {
  const { title: kindTitle, suffix } = assetKinds[kind];
  const withSuffix = (path: string): string =>
    path.toLowerCase().endsWith(suffix) ? path : path.replace(/\.json$/i, '') + suffix;
  if (!folder) {
    const chosen = await window.showSaveDialog({ title, filters: { [kindTitle]: [suffix.slice(1)] } });
    return chosen?.with({ path: withSuffix(chosen.path) });
  }
  const fileFor = (typed: string): Uri => Uri.joinPath(folder, ...segmentsOf(withSuffix(typed.trim())));
  const place = workspace.asRelativePath(Uri.joinPath(folder, '*'), true).slice(0, -2);
  const typed = await window.showInputBox({
    title,
    prompt: `The name of the file, in ${asMessage(place)}.`,
    value: name + suffix,
    valueSelection: [0, name.length],
    async validateInput(text) {
      const path = withSuffix(text.trim());
      if (/(^|[\\/])$/.test(path.slice(0, -suffix.length))) return 'Type a name.';
      if (isAbsolute(path)) return 'Type a name, or a path from that folder.';
      if (/[<>:"|?*]/.test(path)) return 'On Windows, a name cannot hold any of < > : " | ? *';
      const severity = mayExist ? InputBoxValidationSeverity.Warning : InputBoxValidationSeverity.Error;
      return (await statOf(fileFor(text))) && { message: 'A file of this name exists already.', severity };
    },
  });
  return typed === undefined ? undefined : fileFor(typed);
}

async function newAsset(kind: AssetKindName, folder: unknown): Promise<void> {
  const file = await askForAssetFile(kind, { folder: folder instanceof Uri ? folder : undefined });
  if (file) await createAsset(file, assetKinds[kind].root.example);
}

async function chooseKind(): Promise<void> {
  const items = assetKindNames.map((name) => {
    const { title, suffix, icon, root } = assetKinds[name];
    return { name, label: `$(${icon}) ${title}`, description: `*${suffix}`, detail: root.description };
  });
  const chosen = await window.showQuickPick(items, { title: 'New Storm Asset', placeHolder: 'What kind?' });
  if (chosen) await newAsset(chosen.name, undefined);
}

export function registerNewCommands(): Disposable[] {
  return [
    commands.registerCommand(createCommand, createAsset),
    commands.registerCommand('stormwright.new', chooseKind),
    ...assetKindNames.map((kind) =>
      commands.registerCommand(`stormwright.${newCommand(kind)}`, (folder: unknown) => newAsset(kind, folder)),
    ),
  ];
}
