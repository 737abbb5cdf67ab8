/** Keeps references true when files and folders are renamed or moved. */
import type { TextEdit } from '../edit/text-edit';
import { referenceBetween, segmentsOf } from '../load/paths';
import type { AssetIndex } from './asset-index';
import { foldersAbove, type FileTree } from './file-tree';
import { referencesIn, targetOf, textOf } from './references';

export interface Move {
  from: string;
  to: string;
}

export interface FileEdits {
  file: string;
  /** What the offsets of the edits count in. */
  text: string;
  edits: TextEdit[];
}

/** The edits to make just before the moves. A reference that is broken already stays as it is. */
export async function editsForMoves(tree: FileTree, index: AssetIndex, moves: Move[]): Promise<FileEdits[]> {
  // On macOS a name on disk can have its accents decomposed, and still be the one that is written.
  const pathOf = (file: string): string => tree.pathOf(file).normalize();
  const newPaths = new Map(moves.map(({ from, to }) => [pathOf(from), pathOf(to)]));
  const pathAfter = (file: string): string => {
    const path = pathOf(file);
    const moved = [path, ...foldersAbove(path)].find((start) => newPaths.has(start));
    return moved === undefined ? path : newPaths.get(moved) + path.slice(moved.length);
  };

  async function editsIn(file: string): Promise<FileEdits> {
    const text = await textOf(tree, file);
    const edits: TextEdit[] = [];
    for (const { path, offset, length } of referencesIn(file, text)) {
      const target = targetOf(tree, file, path);
      if (target === undefined) continue;
      const after = referenceBetween(pathAfter(file), pathAfter(target));
      if (after === undefined || pathFrom(pathAfter(file), path.normalize()) === pathAfter(target)) continue;
      if ((await tree.size(target).catch(() => undefined)) === undefined) continue;
      edits.push({ start: offset, end: offset + length, text: JSON.stringify(inStyleOf(path, after)) });
    }
    return { file, text, edits };
  }

  const planned: FileEdits[] = [];
  for (const file of index.mightReferTo(moves.map(({ from }) => from))) {
    const fileEdits = await editsIn(file);
    if (fileEdits.edits.length > 0) planned.push(fileEdits);
  }
  return planned;
}

function pathFrom(file: string, reference: string): string {
  return segmentsOf(reference)
    .reduce(
      (path, segment) => (segment === '..' ? path.slice(0, -1) : [...path, segment]),
      file.split('/').slice(0, -1),
    )
    .join('/');
}

function inStyleOf(written: string, path: string): string {
  const dotted = /^\.[\\/]/.test(written) && !/^\.\.?\//.test(path) ? `./${path}` : path;
  return written.includes('\\') && !written.includes('/') ? dotted.replaceAll('/', '\\') : dotted;
}
