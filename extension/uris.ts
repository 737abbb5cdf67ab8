import { Uri } from 'vscode';
import { fileSuffixes } from '../schemas/field';
import { assetKindOf } from '../schemas/kinds';

export function fileNameOf(uri: Uri): string {
  return uri.path.slice(uri.path.lastIndexOf('/') + 1);
}

export function folderOf(uri: Uri): Uri {
  return Uri.joinPath(uri, '..');
}

export function isAsset(uri: Uri): boolean {
  return assetKindOf(fileNameOf(uri)) !== undefined;
}

export function isMaterial(uri: Uri): boolean {
  return uri.path.toLowerCase().endsWith(fileSuffixes.material);
}

/** Where `uri` is once `from`, which may be the file itself or any folder above it, has become `to`. */
export function afterRename(uri: Uri, from: Uri, to: Uri): Uri | undefined {
  const isMoved = `${uri.toString()}/`.startsWith(`${from.toString()}/`);
  return isMoved ? to.with({ path: to.path + uri.path.slice(from.path.length) }) : undefined;
}
