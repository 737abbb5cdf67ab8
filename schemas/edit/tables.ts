/** Keeps the packed lists of a loaded value in step with an edit, at the cost of the items that it changes. */
import type { Field, ListField } from '../field';
import { checkedRow } from '../load/check';
import { nodeOf } from '../load/parse';
import { startOf } from '../load/source';
import { withRows, type Table } from '../table';
import { isList, type Path } from './intent';

export function packedListsIn(field: Field, path: Path = []): [Path, ListField][] {
  if (field.type === 'list') return field.packed ? [[path, field]] : [];
  if (field.type !== 'group') return [];
  return Object.entries(field.fields).flatMap(([key, child]) => packedListsIn(child, [...path, key]));
}

/** `table` is what `before` was loaded as. An edit shares the items that it leaves alone. */
export function tableAfter(field: ListField, table: Table, before: unknown, after: unknown): Table {
  if (before === after) return table;
  const [old, items] = [isList(before) && before.length === table.length ? before : [], isList(after) ? after : []];
  const shorter = Math.min(old.length, items.length);
  let [head, tail] = [0, 0];
  while (head < shorter && old[head] === items[head]) head++;
  while (head + tail < shorter && old[old.length - 1 - tail] === items[items.length - 1 - tail]) tail++;
  const nowhere = startOf({ file: '', text: '' });
  const rows = items
    .slice(head, items.length - tail)
    .map((item) => checkedRow(field, { node: nodeOf(item, nowhere), path: '', report: () => undefined }));
  return withRows(table, head, table.length - tail, rows);
}
