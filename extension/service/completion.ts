import {
  CompletionItemKind,
  type CompletionItem,
  type CompletionList,
  type Position,
} from 'vscode-json-languageservice';
import type { FileTree } from '../../schemas/workspace/file-tree';
import { isPathField } from '../../schemas/field';
import { accepts, targetOf } from '../../schemas/workspace/references';
import { holds, rangeOf, valuesIn, type AssetText } from './asset-text';

/** In a folder with more, the list narrows as the name is typed. */
const mostPaths = 300;
const suggestAgain = { title: 'Suggest', command: 'editor.action.triggerSuggest' };

/** The keys and values of the schema, and inside a reference the folders and files that could come next. */
export async function completionsAt(text: AssetText, position: Position, tree: FileTree): Promise<CompletionList> {
  const fromSchema = await text.library.doComplete(text.document, position, text.json);
  const paths = await pathsAt(text, text.document.offsetAt(position), tree);
  return {
    items: [...paths.slice(0, mostPaths), ...(fromSchema?.items ?? [])],
    isIncomplete: paths.length > mostPaths,
  };
}

async function pathsAt(text: AssetText, offset: number, tree: FileTree): Promise<CompletionItem[]> {
  const { document } = text;
  const { node, field } = valuesIn(text).findLast((value) => holds(value.node, offset)) ?? {};
  if (node?.type !== 'string' || !isPathField(field) || offset === node.offset) return [];
  const written = document.getText().slice(node.offset + 1, node.offset + node.length);
  const inside = written.replace(/"$/, '');
  if (offset > node.offset + 1 + inside.length) return [];

  const [, folderText = '', typed = ''] = /^(.*[\\/])?(.*)$/s.exec(inside.slice(0, offset - node.offset - 1)) ?? [];
  const folder = targetOf(tree, document.uri, folderText);
  if (folder === undefined || typed.includes(':')) return [];
  const range = rangeOf(document, {
    offset: node.offset + 1 + folderText.length,
    length: inside.length - folderText.length,
  });
  const entries = (await tree.entries(folder))
    .filter(({ name, isFolder }) => (isFolder ? !name.startsWith('.') : accepts(field, name)))
    .filter(({ name }) => tree.child(folder, name) !== document.uri);
  const fits = entries.length > mostPaths ? typed.toLowerCase() : '';
  return [...entries, { name: '..', isFolder: true }]
    .filter(({ name }) => name.toLowerCase().includes(fits))
    .map(({ name, isFolder }) => {
      const label = isFolder ? `${name}/` : name;
      return {
        label,
        kind: isFolder ? CompletionItemKind.Folder : CompletionItemKind.File,
        sortText: `${name === '..' ? 2 : Number(isFolder)}${name}`,
        textEdit: { range, newText: JSON.stringify(label).slice(1, -1) },
        command: isFolder ? suggestAgain : undefined,
      };
    });
}
