/** Finds references in text. Unlike the loader it reads past faults, so that a broken file's paths are kept up too. */
import { builtinPrefix } from '../builtins';
import { fieldAt, fileSuffixes, isPathField, type PathField } from '../field';
import { assetKindOf, assetKinds } from '../kinds';
import { limits } from '../limits';
import { isAbsolute, segmentsOf } from '../load/paths';
import { Scanner } from '../load/scanner';
import type { FileTree } from './file-tree';

export interface WrittenReference {
  /** Of the string, with its quotes. */
  offset: number;
  length: number;
  path: string;
  field: PathField;
}

/** Whether a file of this name is what the key takes. */
export function accepts(field: PathField, name: string): boolean {
  return field.type === 'reference'
    ? assetKindOf(name) === field.kind
    : name.toLowerCase().endsWith(fileSuffixes[field.type]);
}

export function referencesIn(file: string, text: string): WrittenReference[] {
  const kind = assetKindOf(file);
  if (!kind) return [];
  const references: WrittenReference[] = [];
  const scanner = new Scanner(text);
  /** For each open object its latest key, and 0 for each open list. */
  const keys: (string | 0)[] = [];
  let isValue = false;
  while (scanner.scan() !== 'end' && keys.length <= limits.nesting) {
    const { current, value, offset, end, fault } = scanner;
    if (current === '{' || current === '[') keys.push(current === '{' ? '' : 0);
    else if (current === '}' || current === ']') keys.pop();
    else if (current === 'text' && !isValue && typeof keys.at(-1) === 'string')
      keys[keys.length - 1] = fault ? '' : `${value}`;
    else if (current === 'text' && isValue && !fault) {
      const field = fieldAt(assetKinds[kind].root, keys);
      if (isPathField(field)) references.push({ offset, length: end - offset, path: `${value}`, field });
    }
    isValue = current === ':';
  }
  return references;
}

/** The file that a path names, whether or not it exists. */
export function targetOf(tree: FileTree, from: string, path: string): string | undefined {
  if (path.startsWith(builtinPrefix) || isAbsolute(path) || path.length > limits.referenceLength) return undefined;
  return tree.resolve(from, segmentsOf(path).join('/'));
}

/** The text of an asset, or none if it cannot be had or is over the limit. */
export async function textOf(tree: FileTree, asset: string): Promise<string> {
  try {
    const size = await tree.size(asset);
    return size === undefined || size > limits.fileBytes ? '' : await tree.readText(asset);
  } catch {
    return '';
  }
}
