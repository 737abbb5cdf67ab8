import { readdirSync, readFileSync, statSync, type Stats } from 'node:fs';
import path from 'node:path';
import type { FileTree } from '../schemas/workspace/file-tree';

/**
 * Files by absolute path. The calls are synchronous: the CLI has nothing else to do meanwhile, and for many small
 * files they are several times faster than the thread pool.
 */
export const nodeFiles: FileTree = {
  resolve: (from, relativePath) => path.resolve(path.dirname(from), relativePath),
  async size(file) {
    const stats = statsOf(file);
    return stats?.isFile() ? stats.size : undefined;
  },
  readText: async (file) => readFileSync(file, 'utf8'),
  readBytes: async (file) => readFileSync(file),
  list: async (folder) => readdirSync(folder),
  entries: async (folder) =>
    readdirSync(folder, { withFileTypes: true }).map((entry) => ({ name: entry.name, isFolder: entry.isDirectory() })),
  child: path.join,
  pathOf: (file) => file.replaceAll(path.sep, '/').replace(/\/$/, ''),
};

/** Undefined if there is nothing at the path. */
export function statsOf(file: string): Stats | undefined {
  return statSync(file, { throwIfNoEntry: false });
}

/** The path as it is printed: from the working folder, with forward slashes. */
export function displayPath(file: string): string {
  return path.relative('.', file).replaceAll(path.sep, '/');
}
