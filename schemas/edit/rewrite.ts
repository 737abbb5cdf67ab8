/** Turns one value into another by changing only what differs, so that the comments and layout inside it stay. */
import { insertEntries, removeEntries } from './entries';
import { isList, isObject, isSameJson, membersOf, valueAt, type Json, type JsonObject } from './intent';
import { containerAt, type Container, type Entry, type Span } from './outline';
import { format, indentAt, startsLine, type Style } from './style';
import type { TextEdit } from './text-edit';

export interface Rewriting {
  text: string;
  style: Style;
}

/** An object that both loses and gains keys only loses them here, and takes a second round. */
export function rewrite(file: Rewriting, span: Span, old: unknown, value: Json, compact: boolean): TextEdit[] {
  const { text, style } = file;
  if (isSameJson(old, value)) return [];
  if (isList(old) && isList(value)) return rewriteList(file, containerAt(text, span.start), old, value);
  if (isObject(old) && isObject(value)) return rewriteObject(file, containerAt(text, span.start), old, value);
  const indent = typeof value === 'object' ? indentAt(text, span.start) : '';
  return [{ ...span, text: format(value, { indent, compact }, style) }];
}

export function rewriteEntry(file: Rewriting, entry: Entry, old: unknown, value: Json): TextEdit[] {
  const compact = entry.key === undefined || !startsLine(file.text, entry.start);
  return rewrite(file, { start: entry.valueStart, end: entry.end }, old, value, compact);
}

function rewriteList(file: Rewriting, list: Container, old: readonly Json[], items: readonly Json[]): TextEdit[] {
  const { text, style } = file;
  const shared = Math.min(old.length, items.length);
  let head = 0;
  while (head < shared && isSameJson(old[head], items[head])) head++;
  let tail = 0;
  while (head + tail < shared && isSameJson(old.at(-1 - tail), items.at(-1 - tail))) tail++;

  const paired = shared - tail;
  const edits = list.entries
    .slice(head, paired)
    .flatMap((entry, index) => rewriteEntry(file, entry, old[head + index], items[head + index] ?? null));
  const removed = new Set(list.entries.slice(paired, old.length - tail));
  const added = items.slice(paired, items.length - tail).map((value) => ({ value }));
  if (removed.size > 0) return edits.concat(removeEntries(text, list, removed));
  return added.length > 0 ? edits.concat(insertEntries(text, list, paired, added, style)) : edits;
}

function rewriteObject(file: Rewriting, object: Container, old: JsonObject, members: JsonObject): TextEdit[] {
  const { text, style } = file;
  const removed = new Set<Entry>();
  const edits = object.entries.flatMap((entry) => {
    const path = [entry.key ?? ''];
    const value = valueAt(members, path) as Json | undefined;
    if (value === undefined) removed.add(entry);
    return value === undefined ? [] : rewriteEntry(file, entry, valueAt(old, path), value);
  });
  const added = membersOf(members).flatMap(([key, value]) => (Object.hasOwn(old, key) ? [] : { key, value }));
  if (removed.size > 0) return edits.concat(removeEntries(text, object, removed));
  return added.length > 0 ? edits.concat(insertEntries(text, object, object.entries.length, added, style)) : edits;
}
