/** From a reference to its file, and from a file to the references to it. */
import { TextDocument, type DocumentLink, type Location, type Position } from 'vscode-json-languageservice';
import { builtinReferences } from '../../schemas/builtins';
import type { AssetIndex } from '../../schemas/workspace/asset-index';
import type { FileTree } from '../../schemas/workspace/file-tree';
import { referencesIn, targetOf, textOf, type WrittenReference } from '../../schemas/workspace/references';
import { builtinFile, isBuiltinFile } from '../language/names';
import { holds, rangeOf } from './asset-text';

function fileOf(tree: FileTree, from: string, { path, field }: WrittenReference): string | undefined {
  const isBuiltin = field.type === 'reference' && builtinReferences(field.kind).includes(path);
  return isBuiltin ? builtinFile(field.kind, path) : targetOf(tree, from, path);
}

function withoutQuotes({ offset, length }: WrittenReference): { offset: number; length: number } {
  return { offset: offset + 1, length: length - 2 };
}

export function linksIn(document: TextDocument, tree: FileTree): DocumentLink[] {
  return referencesIn(document.uri, document.getText()).flatMap((reference) => {
    const target = reference.path && fileOf(tree, document.uri, reference);
    return target ? { range: rangeOf(document, withoutQuotes(reference)), target } : [];
  });
}

/** The file that the reference at a position names, or anywhere else the document's own. */
export function subjectAt(document: TextDocument, position: Position, tree: FileTree): string | undefined {
  const offset = document.offsetAt(position);
  const reference = referencesIn(document.uri, document.getText()).find((written) => holds(written, offset));
  return reference ? fileOf(tree, document.uri, reference) : document.uri;
}

export async function referencesTo(target: string, tree: FileTree, index: AssetIndex): Promise<Location[]> {
  const locations: Location[] = [];
  // The index keeps no record of who uses a built-in.
  for (const uri of isBuiltinFile(target) ? index.assets() : index.mightReferTo([target])) {
    const document = TextDocument.create(uri, 'jsonc', 0, await textOf(tree, uri));
    for (const reference of referencesIn(uri, document.getText())) {
      const file = fileOf(tree, uri, reference);
      if (file === undefined || tree.pathOf(file).normalize() !== tree.pathOf(target).normalize()) continue;
      locations.push({ uri, range: rangeOf(document, withoutQuotes(reference)) });
    }
  }
  return locations;
}
