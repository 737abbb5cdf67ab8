/** A file system in memory, for the index. */
import { posix } from 'node:path';
import { AssetIndex } from '../../schemas/workspace/asset-index';
import type { FileTree } from '../../schemas/workspace/file-tree';
import type { Root } from '../../schemas/workspace/search';
import { memoryFiles, type Files } from './memory-assets';

export const wholeTree: Root[] = [{ folder: '/w', excludes: [] }];

/** It follows later changes to `files`, and notes in `reads` each file whose text is read. */
export function memoryTree(files: Files, reads: string[] = []): FileTree {
  const reader = memoryFiles(files);
  return {
    ...reader,
    async readText(file) {
      reads.push(file);
      if (!(file in files)) throw new Error('It has just been deleted.');
      return reader.readText(file);
    },
    async entries(folder) {
      const names = [...new Set(await reader.list(folder))].filter(Boolean);
      return names.map((name) => ({ name, isFolder: !(posix.join(folder, name) in files) }));
    },
    child: posix.join,
    pathOf: (file) => file,
  };
}

export async function indexOf(tree: FileTree, roots = wholeTree, lanes = 1): Promise<AssetIndex> {
  const index = new AssetIndex(tree, lanes);
  index.scan(roots);
  await index.update();
  return index;
}

export const isAt = (file: string, path: string): boolean => `${file}/`.startsWith(`${path}/`);

export function remove(files: Files, path: string): void {
  for (const file of Object.keys(files)) if (isAt(file, path)) Reflect.deleteProperty(files, file);
}

/** Moves a file or a folder, over whatever is there. */
export function move(files: Files, from: string, to: string): void {
  const moved = Object.entries(files).filter(([file]) => isAt(file, from));
  remove(files, from);
  remove(files, to);
  for (const [file, content] of moved) files[to + file.slice(from.length)] = content;
}
