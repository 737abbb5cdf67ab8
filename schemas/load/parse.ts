import { visit } from 'jsonc-parser';
import { limits } from '../limits';
import { quote } from '../wording';
import { Refusal, startOf, type Report, type Site, type Source } from './source';
import { syntaxRefusal } from './syntax';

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
}
export interface LiteralNode extends Site {
  type: 'literal';
  value: unknown;
}

const longestList = limits.curveKeys;

/**
 * Parses JSON with comments and trailing commas. It stops at the first syntax error, because what a tolerant parser
 * makes of the rest is a guess. `parseTree` is not used as it cannot stop, and overflows the stack on deep nesting.
 */
export function parseJson(source: Source, report: Report): JsonNode {
  let root: JsonNode = { type: 'object', ...startOf(source), members: new Map() };
  const open: (ObjectNode | ListNode)[] = [];
  let name = '';
  let key = startOf(source);
  /** While inside a list that is too long, values are counted and not kept. */
  let overlong: ListNode | undefined;
  let kept = 0;

  const attach = (node: JsonNode): void => {
    const parent = open.at(-1);
    if (parent?.type === 'list' && ++parent.count > longestList) overlong ??= parent;
    if (overlong) return;
    if (++kept > limits.valuesPerFile) {
      throw new Refusal('limit', node, `This file holds more values than the limit of ${limits.valuesPerFile}.`);
    }
    if (!parent) root = node;
    else if (parent.type === 'object') parent.members.set(name, { key, value: node });
    else parent.items.push(node);
  };
  const begin = (node: ObjectNode | ListNode): void => {
    if (open.length === limits.nesting) {
      throw new Refusal('limit', node, `Objects and lists are nested deeper than the limit of ${limits.nesting}.`);
    }
    attach(node);
    open.push(node);
  };
  const end = (offset: number, length: number): void => {
    const node = open.pop();
    if (node) node.length = offset + length - node.offset;
    if (node === overlong) overlong = undefined;
  };

  visit(
    source.text,
    {
      onObjectBegin: (offset, length) => begin({ type: 'object', source, offset, length, members: new Map() }),
      onArrayBegin: (offset, length) => begin({ type: 'list', source, offset, length, count: 0, items: [] }),
      onObjectEnd: end,
      onArrayEnd: end,
      onLiteralValue: (value: unknown, offset, length) => attach({ type: 'literal', source, offset, length, value }),
      onObjectProperty(property, offset, length) {
        name = property;
        key = { source, offset, length };
        const parent = open.at(-1);
        if (parent?.type === 'object' && parent.members.has(name)) {
          report('duplicate-key', key, `The key ${quote(name)} is already in this object. Remove one of the two.`);
        }
      },
      onError(code, offset, length) {
        throw syntaxRefusal(code, { source, offset, length });
      },
    },
    { allowTrailingComma: true, allowEmptyContent: true },
  );
  return root;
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
