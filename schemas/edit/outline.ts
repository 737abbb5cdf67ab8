/**
 * The parse tree of valid JSON with comments, built one object or list at a time. What is nested is stepped over
 * without making tokens, so finding a place in a file of many strokes takes milliseconds.
 */
import { createScanner, getNodeValue, parseTree, type ParseError } from 'jsonc-parser';
import { EditError, type Json } from './intent';

export interface Span {
  start: number;
  /** Just past the last character. */
  end: number;
}

/** A list's item, or an object's key and value. */
export interface Entry extends Span {
  key?: string;
  valueStart: number;
  /** The offset of the comma after it. */
  comma?: number;
}

/** From the opening bracket to the closing one. */
export interface Container extends Span {
  isList: boolean;
  entries: Entry[];
  /** Those between its entries, and not those inside them. */
  comments: Span[];
}

export const dialect = { allowTrailingComma: true, allowEmptyContent: true };

/** Undefined unless the text is exactly one value. */
export function parseValue(text: string): Json | undefined {
  const errors: ParseError[] = [];
  const tree = parseTree(text, errors, dialect);
  return tree && errors.length === 0 ? (getNodeValue(tree) as Json) : undefined;
}

/** The file's one value. Undefined if it holds only comments. */
export function rootOf(text: string): Span | undefined {
  const scanner = createScanner(text, true);
  scanner.setPosition(text.startsWith('\uFEFF') ? 1 : 0);
  scanner.scan();
  const start = scanner.getTokenOffset();
  if (start >= text.length) return undefined;
  return { start, end: opensAt(text, start) ? endOfContainer(text, start) : scanner.getPosition() };
}

export function opensAt(text: string, offset: number): boolean {
  return text[offset] === '{' || text[offset] === '[';
}

export function containerAt(text: string, start: number): Container {
  const container: Container = { start, end: start, isList: text[start] === '[', entries: [], comments: [] };
  const scanner = createScanner(text, false);
  scanner.setPosition(start + 1);
  let named: { key: string; start: number } | undefined;
  for (;;) {
    scanner.scan();
    const offset = scanner.getTokenOffset();
    const first = text[offset];
    const last = container.entries.at(-1);
    if (first === undefined) throw new EditError('An object or list is not closed.');
    if (first === '}' || first === ']') return { ...container, end: offset + 1 };
    if (first === ':' || first <= ' ') continue;
    if (first === '/') {
      if (!named) container.comments.push({ start: offset, end: scanner.getPosition() });
    } else if (first === ',' && last) {
      last.comma = offset;
    } else if (!container.isList && !named) {
      named = { key: scanner.getTokenValue(), start: offset };
    } else {
      if (opensAt(text, offset)) scanner.setPosition(endOfContainer(text, offset));
      const end = scanner.getPosition();
      container.entries.push({ key: named?.key, start: named?.start ?? offset, valueStart: offset, end });
      named = undefined;
    }
  }
}

const stringOrComment = /"(?:[^"\\]+|\\.)*"|\/\/[^\r\n]*|\/\*[^]*?\*\//y;
const [quote, slash, openList, closeList, openObject, closeObject] = [...'"/[]{}'].map((mark) => mark.charCodeAt(0));

function endOfContainer(text: string, start: number): number {
  let depth = 0;
  for (let offset = start; offset < text.length; offset++) {
    const code = text.charCodeAt(offset);
    if (code === openList || code === openObject) depth++;
    else if (code === closeList || code === closeObject) {
      if (--depth === 0) return offset + 1;
    } else if (code === quote || code === slash) {
      stringOrComment.lastIndex = offset;
      if (stringOrComment.test(text)) offset = stringOrComment.lastIndex - 1;
    }
  }
  return text.length;
}
