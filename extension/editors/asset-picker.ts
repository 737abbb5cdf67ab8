import { QuickPickItemKind, window, workspace, type QuickPickItem, type Uri } from 'vscode';
import { builtinReferences } from '../../schemas/builtins';
import type { AssetKindName } from '../../schemas/kinds';
import { referenceBetween } from '../../schemas/load/paths';
import { fileNameOf } from '../uris';

/** A quick pick would draw `$(name)` as an icon. */
export const asLabel = (text: string): string => text.replaceAll('$(', '\\$(');

/** Undefined if no relative path leads from the one to the other. */
export function referenceFrom(from: Uri, to: Uri): string | undefined {
  const isSameTree = from.scheme !== 'untitled' && from.scheme === to.scheme && from.authority === to.authority;
  return isSameTree ? referenceBetween(from.path, to.path) : undefined;
}

export type Option<Value> = QuickPickItem & { value?: Value };

/** One of the files, a `builtin:<name>` of the kind, or one of the other options. Undefined if the user backs out. */
export async function pickAsset<Other = never>(
  placeHolder: string,
  files: Uri[],
  kind: AssetKindName | undefined,
  others: Option<Other>[] = [],
): Promise<Uri | string | Other | undefined> {
  const heading = (label: string): Option<never> => ({ label, kind: QuickPickItemKind.Separator });
  const options: Option<Uri | string | Other>[] = [
    heading('Workspace'),
    ...files.map((file) => ({
      label: asLabel(fileNameOf(file)),
      description: asLabel(workspace.asRelativePath(file).slice(0, -fileNameOf(file).length - 1)),
      value: file,
    })),
    heading('Built in'),
    ...(kind ? builtinReferences(kind) : []).map((name) => ({ label: name, value: name })),
    heading(''),
    ...others,
  ];
  return (await window.showQuickPick(options, { placeHolder, matchOnDescription: true }))?.value;
}
