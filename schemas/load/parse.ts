import { mostCues } from '../cues';
import { limits } from '../limits';
import type { Strokes } from '../paint/strokes';
import type { Table } from '../table';
import { quote } from '../wording';
import { Refusal, startOf, type Report, type Site, type Source } from './source';
import { Tokens } from './tokens';

export type JsonNode = ObjectNode | ListNode | LiteralNode;

export interface ObjectNode extends Site {
  type: 'object';
  members: Map<string, { key: Site; value: JsonNode }>;
}
export interface ListNode extends Site {
  type: 'list';
  count: number;
  /** Cut short in a list that is too long for any key to take. */
  items: JsonNode[];
  /** In place of the items, if a `ListReader` took them. */
  packed?: PackedList;
}
export interface LiteralNode extends Site {
  type: 'literal';
  value: unknown;
}

export interface PackedList {
  value: Strokes | Table;
  /** Held back until the list is checked, which it is not in a file of another version. */
  findings: Parameters<Report>[];
}

/** Takes the items of one list as they are parsed, so that no tree is kept of them. */
export interface ListReader {
  /** How many it has, and where in the text they end. It may start with some. */
  count: number;
  end: number;
  /** Reads the item at this offset by itself, if it can. If not, the item is parsed and given to `add`. */
  take(offset: number): boolean;
  add(item: JsonNode): void;
  finish(): PackedList;
  report: Report;
}
/** The reader, if any, for the list at this path whose items begin at `start`. */
export type ListReaders = (path: (string | number)[], start: number) => ListReader | undefined;

const longestList = Math.max(limits.curveKeys, limits.strokePoints, mostCues);

/**
 * Parses JSON with comments and trailing commas. It stops at the first syntax error, because what a tolerant parser
 * makes of the rest is a guess. The parsers of `jsonc-parser` are not used, as they cannot skip what has been read.
 */
export function parseJson(source: Source, report: Report, readers?: ListReaders): JsonNode {
  const tokens = new Tokens(source);
  const path: (string | number)[] = [];
  /** Inside a list that is too long, values are counted and not kept. */
  let overlong = false;
  let kept = 0;

  function value(): JsonNode {
    const { current, site } = tokens;
    if (!overlong && ++kept > limits.valuesPerFile) {
      throw new Refusal('limit', site, `This file holds more values than the limit of ${limits.valuesPerFile}.`);
    }
    if (current === 'text' || current === 'literal') {
      const node: JsonNode = { type: 'literal', source, offset: site.offset, length: site.length, value: tokens.value };
      tokens.advance();
      return node;
    }
    if (current !== '{' && current !== '[') tokens.refuse('ValueExpected');
    if (path.length === limits.nesting) {
      throw new Refusal('limit', site, `Objects and lists are nested deeper than the limit of ${limits.nesting}.`);
    }
    const node = current === '{' ? object(site.offset) : list(site.offset);
    node.length = tokens.offset + 1 - node.offset;
    tokens.advance();
    return node;
  }

  function valueAt(key: string | number): JsonNode {
    path.push(key);
    const node = value();
    path.pop();
    return node;
  }

  /** Steps over the comma that follows an entry, and tells whether another entry follows. */
  function hasEntry(closer: '}' | ']', isFirst: boolean): boolean {
    if (!isFirst && tokens.at(',')) tokens.advance();
    else if (!isFirst && !tokens.at(closer) && !tokens.at('end')) tokens.refuse('CommaExpected');
    if (tokens.at('end')) tokens.refuse(closer === '}' ? 'CloseBraceExpected' : 'CloseBracketExpected');
    return !tokens.at(closer);
  }

  function object(offset: number): ObjectNode {
    const members: ObjectNode['members'] = new Map();
    tokens.advance();
    for (let isFirst = true; hasEntry('}', isFirst); isFirst = false) {
      if (!tokens.at('text')) tokens.refuse('PropertyNameExpected');
      const [name, key] = [String(tokens.value), tokens.site];
      if (members.has(name)) {
        report('duplicate-key', key, `The key ${quote(name)} is already in this object. Remove one of the two.`);
      }
      tokens.advance();
      if (!tokens.at(':')) tokens.refuse('ColonExpected');
      tokens.advance();
      const member = valueAt(name);
      if (!overlong) members.set(name, { key, value: member });
    }
    return { type: 'object', source, offset, length: 0, members };
  }

  function list(offset: number): ListNode {
    const node: ListNode = { type: 'list', source, offset, length: 0, count: 0, items: [] };
    const reader = overlong ? undefined : readers?.(path, offset + 1);
    tokens.advance(reader?.end);
    if (reader) return { ...node, packed: read(reader), count: reader.count };
    const wasOverlong = overlong;
    while (hasEntry(']', node.count === 0)) {
      overlong ||= node.count === longestList;
      const item = valueAt(node.count++);
      if (!overlong) node.items.push(item);
    }
    overlong = wasOverlong;
    return node;
  }

  function read(reader: ListReader): PackedList {
    const [keptBefore, reportBefore] = [kept, report];
    report = reader.report;
    while (hasEntry(']', reader.count === 0)) {
      if (reader.take(tokens.offset)) tokens.advance(reader.end);
      else reader.add(valueAt(reader.count));
      kept = keptBefore;
    }
    report = reportBefore;
    return reader.finish();
  }

  if (tokens.at('end')) return { type: 'object', ...startOf(source), members: new Map() };
  const root = value();
  return tokens.at('end') ? root : tokens.refuse('EndOfFileExpected');
}

/** The node that a value would parse to. Anything past the nesting limit is left as a literal, which no key takes. */
export function nodeOf(value: unknown, site: Site, depth = 0): JsonNode {
  if (typeof value !== 'object' || value === null || depth === limits.nesting) {
    return { type: 'literal', ...site, value };
  }
  const child = (item: unknown): JsonNode => nodeOf(item, site, depth + 1);
  if (Array.isArray(value)) return { type: 'list', ...site, count: value.length, items: value.map(child) };
  const members = new Map(Object.entries(value).map(([name, item]) => [name, { key: site, value: child(item) }]));
  return { type: 'object', ...site, members };
}
