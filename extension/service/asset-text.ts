/** An open asset as the language features see it. VS Code's own JSON library reads it, and works from our schema. */
import {
  ClientCapabilities,
  getLanguageService,
  type ASTNode,
  type JSONDocument,
  type LanguageService,
  type Range,
  type TextDocument,
} from 'vscode-json-languageservice';
import { jsonSchemaOf } from '../../schemas/describe/json-schema';
import { fieldOf, type Field } from '../../schemas/field';
import { assetKindOf, assetKinds, type AssetKindName } from '../../schemas/kinds';
import type { Problem } from '../../schemas/problem';

/** Characters. The library's tree takes some 50 bytes for each, so a longer text has only its problems and links. */
const longestText = 2 * 2 ** 20;

export interface AssetText {
  kind: AssetKindName | undefined;
  document: TextDocument;
  json: JSONDocument;
  library: LanguageService;
}

export interface WrittenValue {
  node: ASTNode;
  field: Field;
  path: (string | number)[];
}

const libraries = new Map<AssetKindName | undefined, LanguageService>();

function libraryFor(kind: AssetKindName | undefined): LanguageService {
  const known = libraries.get(kind);
  if (known) return known;
  const library = getLanguageService({
    clientCapabilities: ClientCapabilities.LATEST,
    // A file's `$schema` is for other editors. Nothing is fetched.
    schemaRequestService: async () => JSON.stringify(kind ? jsonSchemaOf(assetKinds[kind]) : {}),
  });
  library.configure({ schemas: [{ uri: 'stormwright:/schema', fileMatch: ['*'] }] });
  libraries.set(kind, library);
  return library;
}

const parsed = new WeakMap<TextDocument, { version: number; text: AssetText | undefined }>();

export function assetTextOf(document: TextDocument): AssetText | undefined {
  const known = parsed.get(document);
  const entry = known?.version === document.version ? known : { version: document.version, text: parse(document) };
  parsed.set(document, entry);
  return entry.text;
}

function parse(document: TextDocument): AssetText | undefined {
  if (document.getText().length > longestText) return undefined;
  const kind = assetKindOf(document.uri.replace(/[?#].*/, ''));
  const library = libraryFor(kind);
  try {
    return { kind, document, library, json: library.parseJSONDocument(document) };
  } catch (error) {
    // Nesting far past the limit overflows the library's stack. The index reports that.
    if (error instanceof RangeError) return undefined;
    throw error;
  }
}

/** Every value that stands under a known key, outermost first. */
export function valuesIn({ kind, json }: AssetText): WrittenValue[] {
  const values: WrittenValue[] = [];
  function visit(node: ASTNode | undefined, field: Field | undefined, path: WrittenValue['path']): void {
    if (!node || !field) return;
    values.push({ node, field, path });
    if (field.type === 'list' && node.type === 'array') {
      node.items.forEach((item, index) => visit(item, field.item, [...path, index]));
    } else if (field.type === 'group' && node.type === 'object') {
      for (const { keyNode, valueNode } of node.properties) {
        visit(valueNode, fieldOf(field, keyNode.value), [...path, keyNode.value]);
      }
    }
  }
  visit(json.root, kind && assetKinds[kind].root, []);
  return values;
}

export function rangeOf(document: TextDocument, { offset, length }: { offset: number; length: number }): Range {
  return { start: document.positionAt(offset), end: document.positionAt(offset + length) };
}

export function holds({ offset, length }: { offset: number; length: number }, place: number): boolean {
  return offset <= place && place <= offset + length;
}

export function rangeOfProblem({ line, column, endLine, endColumn }: Problem): Range {
  return { start: { line: line - 1, character: column - 1 }, end: { line: endLine - 1, character: endColumn - 1 } };
}
