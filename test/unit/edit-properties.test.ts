import assert from 'node:assert/strict';
import * as fc from 'fast-check';
import { createScanner, findNodeAtLocation, parse, parseTree, type ParseError } from 'jsonc-parser';
import { applyIntent, type Json, type Path, type Step } from '../../schemas/edit/intent';
import { JsonText } from '../../schemas/edit/json-text';
import { applyTextEdits } from '../../schemas/edit/text-edit';

type Pick = <Item>(items: readonly Item[]) => Item;

const keys = ['a', 'shape', 'keys', 'é "q"', '//', 'constructor', ']'];
const scalars = [0, 0.25, 0.5, -1e-7, 12, true, false, null, '', 'a, b', '/* no */', '"}\\', '🌩'];

function valueFrom(pick: Pick, depth: number, form = pick(['scalar', 'scalar', 'list', 'object'])): Json {
  if (depth === 0 || form === 'scalar') return pick(scalars);
  const items = Array.from({ length: pick([0, 1, 2, 3, 4]) }, () => valueFrom(pick, depth - 1));
  return form === 'list' ? items : Object.fromEntries(items.map((item) => [pick(keys), item]));
}

/** The value as an untidy person would write it. Each comment is different from every other. */
function write(value: Json, pick: Pick): string {
  const lineEnd = pick(['\n', '\r\n']);
  const unit = pick(['  ', '    ', '\t']);
  let count = 0;
  const block = () => pick(['', '', '', '', '', '', ' ', ` /* ${count++}, ] */ `, `/*${count++}${lineEnd}"*/`]);
  const line = (indent: string) =>
    pick(['', '', '', ' ', ` // ${count++} },`, lineEnd, `${lineEnd}${indent}// ${count++} "`]) + lineEnd + indent;
  const text = (node: Json | undefined, indent: string): string => {
    if (typeof node !== 'object' || node === null) return JSON.stringify(node);
    const layout = pick(['lines', 'lines', 'inline', 'mixed']);
    const gap = (at: string) => block() + (layout === 'lines' || (layout === 'mixed' && pick([0, 1])) ? line(at) : '');
    const entries = Object.entries(node).map(([key, item], index, all) => {
      const name = Array.isArray(node) ? '' : `${JSON.stringify(key)}:${pick([' ', ' ', ''])}`;
      const comma = index < all.length - 1 || pick([0, 1]) ? `${layout === 'mixed' ? gap(indent) : ''},` : '';
      return gap(indent + unit) + name + text(item, indent + unit) + comma;
    });
    return (Array.isArray(node) ? '[' : '{') + entries.join('') + gap(indent) + (Array.isArray(node) ? ']' : '}');
  };
  return pick(['', '\uFEFF']) + pick(['', `// top${lineEnd}`]) + text(value, '') + pick(['', lineEnd, ' // end']);
}

/** A step that fits the value, which is changed in place to what the step should make of it. */
function stepOn(root: object, pick: Pick): Step {
  const path: (string | number)[] = [];
  let node = root;
  for (;;) {
    const inner = Object.entries(node).filter(([, child]) => typeof child === 'object' && child);
    if (inner.length === 0 || pick([0, 0, 1])) break;
    const [key, child] = pick(inner);
    path.push(Array.isArray(node) ? Number(key) : key);
    node = child;
  }
  const value = valueFrom(pick, 2);
  const copy = structuredClone(value);
  if (!Array.isArray(node)) {
    const key = pick(keys);
    if (pick([0, 0, 1]) && Reflect.deleteProperty(node, key)) return { op: 'remove', path: [...path, key] };
    const isDeep = !Object.hasOwn(node, key) && pick([0, 1]);
    Object.assign(node, { [key]: isDeep ? { a: copy } : copy });
    return { op: 'set', path: [...path, key, ...(isDeep ? ['a'] : [])], value };
  }
  const indices = [...node.keys()];
  const op = node.length === 0 ? 'insert' : pick(['insert', 'set', 'remove', 'move'] as const);
  const index = pick(op === 'insert' ? [...indices, node.length] : indices);
  if (op === 'move') {
    const to = pick(indices);
    node.splice(to, 0, ...node.splice(index, 1));
    return { op, path, from: index, to };
  }
  node.splice(index, op === 'insert' ? 0 : 1, ...(op === 'remove' ? [] : [copy]));
  return op === 'insert' ? { op, path, index, value } : { op, path: [...path, index], value };
}

const dialect = { allowTrailingComma: true };
const spaced = (text: string) => text.replace('\uFEFF', ' ');

function read(text: string) {
  const errors: ParseError[] = [];
  const value = parse(spaced(text), errors, dialect);
  assert.deepEqual(errors, [], text);
  return value;
}

function commentsOf(text: string): string[] {
  const scanner = createScanner(spaced(text));
  const comments = [];
  while (scanner.getPosition() < text.length) {
    scanner.scan();
    const token = text.slice(scanner.getTokenOffset(), scanner.getPosition());
    if (token.startsWith('/')) comments.push(token.trimEnd());
  }
  return comments;
}

/** Where the entry at the path is, from its key on, by the library's own parse tree. */
function spanOf(text: string, path: Path): [number, number] | undefined {
  const tree = parseTree(spaced(text), [], dialect);
  const found = tree && findNodeAtLocation(tree, [...path]);
  const node = found?.parent?.type === 'property' ? found.parent : found;
  return found && node && [node.offset, found.offset + found.length];
}

function cut(text: string, span: [number, number] | undefined): string {
  return span ? text.slice(0, span[0]) + text.slice(span[1]) : text;
}

function isSubsequence(part: string, whole: string): boolean {
  let at = 0;
  for (const character of whole.split('')) if (character === part[at]) at++;
  return at === part.length;
}

/** Outside the entry that the step names, only its separators may come or go, and only inside its own container. */
function assertRestUnchanged(before: string, after: string, step: Step): void {
  if (step.op === 'move') {
    assert.deepEqual(commentsOf(after).sort(), commentsOf(before).sort());
    return assert.equal(cut(after, spanOf(after, step.path)), cut(before, spanOf(before, step.path)));
  }
  let path = step.op === 'insert' ? [...step.path, step.index ?? 0] : step.path;
  if (step.op === 'set' && spanOf(before, path)) {
    return assert.equal(cut(after, spanOf(after, path)), cut(before, spanOf(before, path)));
  }
  while (!spanOf(before, path.slice(0, -1))) path = path.slice(0, -1);
  const [without, within] = step.op === 'remove' ? [after, before] : [before, after];
  const rest = cut(within, spanOf(within, path));
  assert.equal(rest.replace(/[\s,]/g, ''), without.replace(/[\s,]/g, ''));
  assert.deepEqual(commentsOf(rest), commentsOf(without));
  const parent = path.slice(0, -1);
  assert.equal(cut(after, spanOf(after, parent)), cut(before, spanOf(before, parent)));
  // The blanks between the brackets of an empty container are the only ones that a new entry may take the place of.
  const isEmpty = Object.keys(parent.reduce((node, key) => node[key], read(without))).length === 0;
  if (!isEmpty)
    assert.ok(isSubsequence(without.replaceAll(',', ''), rest.replaceAll(',', '')), `${before}\n→\n${after}`);
}

async function check(
  seed: number,
  numRuns: number,
  property: (pick: Pick, value: object, file: JsonText) => void,
): Promise<void> {
  await fc.assert(
    fc.property(fc.noShrink(fc.iterator(fc.noBias(fc.nat(1e6)), { minLength: Infinity })), (stream) => {
      const pick: Pick = (items) => items[stream.next().value % items.length] as never;
      const value = valueFrom(pick, 3, 'object');
      property(pick, value as object, JsonText.parse(write(value, pick)));
    }),
    { seed, numRuns },
  );
}

describe('text edits, at random', () => {
  it('give the right value and leave every other byte, over 6,000 edits', async () => {
    await check(1, 600, (pick, value, file) => {
      for (let count = 0; count < 10; count++) {
        const old = structuredClone(value);
        const step = stepOn(value, pick);
        const { edits, result } = file.edit(step);
        assert.equal(applyTextEdits(file.text, edits), result.text);
        assert.deepEqual(read(result.text), value);
        assert.deepEqual(applyIntent(old, step), value);
        assertRestUnchanged(file.text, result.text, step);
        if (file.text.includes('\r\n')) assert.doesNotMatch(result.text, /(?<!\r)\n|\r(?!\n)/);
        file = result;
      }
    });
  });

  it('make one ordered list of edits from several steps', async () => {
    await check(2, 400, (pick, value, file) => {
      const { edits, result } = file.edit(Array.from({ length: 6 }, () => stepOn(value, pick)));
      assert.deepEqual(read(result.text), value);
      assert.equal(applyTextEdits(file.text, edits), result.text);
      edits.forEach(({ start, end }, index) => assert.ok(end >= start && start > (edits[index - 1]?.end ?? -1)));
    });
  });

  it('turn any value into any other', async () => {
    await check(3, 600, (pick, _, file) => {
      const value = valueFrom(pick, 3, 'object');
      assert.deepEqual(read(file.edit({ op: 'set', path: [], value }).result.text), value);
    });
  });
});
