import assert from 'node:assert/strict';
import { EditError, type Intent, type Json } from '../../schemas/edit/intent';
import { editedText, editsFor } from '../../schemas/edit/json-text';
import { containerAt } from '../../schemas/edit/outline';
import { verifySplice } from '../../schemas/edit/verify';

const pathOf = (dotted: string) => dotted.split('.').map((key) => (/^\d+$/.test(key) ? Number(key) : key));
const set = (path: string, value: Json): Intent => ({ op: 'set', path: pathOf(path), value });
const remove = (path: string): Intent => ({ op: 'remove', path: pathOf(path), prune: true });
const append = (path: string, value: Json): Intent => ({ op: 'insert', path: pathOf(path), value });
const stroke = { radius: 2, points: [[0, 1]] };

// prettier-ignore
const cases: [name: string, before: string, intent: Intent, after: string][] = [
  ['remove the last number of a list', '{ "a": [0.25, 0.5] }', remove('a.1'), '{ "a": [0.25] }'],
  ['remove the first', '{ "a": 1, "b": 2 }', remove('a'), '{ "b": 2 }'],
  ['leave a comment beside its own key', '{\n  "a": 1 // one\n}', set('b', 2), '{\n  "a": 1, // one\n  "b": 2\n}'],
  ["keep a removed key's neighbour's comment", '{\n  "a": 1, // one\n  "b": 2\n}', remove('b'), '{\n  "a": 1 // one\n}'],
  ['write into an empty file', '', set('shape.radius', 5), '{\n  "shape": {\n    "radius": 5\n  }\n}\n'],
  ['write under the comment of a file with no value', '\uFEFF// hi', set('a', 1), '\uFEFF// hi\n{\n  "a": 1\n}\n'],
  ['follow tabs, CRLF and trailing commas', '{\r\n\t"a": 1,\r\n}', set('b.c', [1, 2]), '{\r\n\t"a": 1,\r\n\t"b": {\r\n\t\t"c": [1, 2],\r\n\t},\r\n}'],
  ['follow a file without spaces', '{"a":1}', set('b', { c: [1, 2] }), '{"a":1,"b":{"c":[1,2]}}'],
  ['put each stroke on a line', '{}', [append('s', stroke), append('s', stroke)], '{\n  "s": [\n    { "radius": 2, "points": [[0, 1]] },\n    { "radius": 2, "points": [[0, 1]] }\n  ]\n}'],
  ['put each key of a new curve on a line', '{}', set('c', [[0, 1], [1, 0]]), '{\n  "c": [\n    [0, 1],\n    [1, 0]\n  ]\n}'],
  ['change only what differs in a value', '{ "c": [[0, 1.0], /* peak */ [1, 0]] }', set('c', [[0, 1], [0.5, 1], [1, 0]]), '{ "c": [[0, 1.0], [0.5, 1], /* peak */ [1, 0]] }'],
  ['drop the groups that a reset empties', '{\n  "a": { "b": { "c": 1 } },\n  "d": 2\n}', remove('a.b.c'), '{\n  "d": 2\n}'],
  ['keep an emptied group that holds a comment', '{ "a": { /* why */ "c": 1 } }', remove('a.c'), '{ "a": { /* why */ } }'],
  ['keep a value that is there, if asked to', '{ "a": [1] }', { op: 'set', path: ['a'], value: [], ifAbsent: true }, '{ "a": [1] }'],
  ['copy an item as it is written', '{ "k": [\n  { /* a */ "t": 1.0 }\n] }', { op: 'copy', path: ['k'], from: 0 }, '{ "k": [\n  { /* a */ "t": 1.0 },\n  { /* a */ "t": 1.0 }\n] }'],
  ['keep a list on its one line in a move', '{ "k": [{ "a": 1 }, {}] }', { op: 'move', path: ['k'], from: 1, to: 0 }, '{ "k": [{}, { "a": 1 }] }'],
  ['move an item with its comments', '{ "k": [\n  // first\n  1, // one\n  2\n] }', { op: 'move', path: ['k'], from: 0, to: 1 }, '{ "k": [\n  2,\n  // first\n  1 // one\n] }'],
];

describe('text edits', () => {
  for (const [name, before, intent, after] of cases) it(name, () => assert.equal(editedText(before, intent), after));

  it('touch nothing when the file already says so', () => {
    assert.deepEqual(editsFor('{ "a": 1.0e0 }', [set('a', 1), remove('b')]), []);
    assert.deepEqual(editsFor('{ "a": 1.0e0 }', set('a', 2)), [{ start: 7, end: 12, text: '2' }]);
  });

  it('refuse broken text, and intents that do not fit', () => {
    const refused: [string, Intent][] = [
      ['{ "a": 1', set('a', 2)],
      ['{\n<<<<<<< ours\n"a": 1\n=======\n"a": 3\n>>>>>>> theirs\n}', set('a', 2)],
      ['['.repeat(100_000), set('a', 2)],
      ['{ "a": 1, "a": 2 }', set('a', 3)],
      ['{ "a": 1 }', set('a.b', 3)],
      ['{ "a": 1 }', append('a', 3)],
      ['{ "a": [1] }', set('a.1', 3)],
      ['{}', set('a.0.b', 3)],
      ['{}', set('a', NaN)],
    ];
    for (const [text, intent] of refused) assert.throws(() => editsFor(text, intent), EditError, text.slice(0, 40));
  });

  it('are caught by the reparse when they would corrupt the file', () => {
    const text = '[0.25, 0.5]';
    const removeLast = (end: number) =>
      verifySplice(text, containerAt(text, 0), [{ start: 5, end, text: '' }], { index: 1 });
    removeLast(10);
    assert.throws(() => removeLast(9), EditError);
  });
});
