/** Takes entries out of one object or list and puts them in. No comment outside an entry is touched. */
import { isObject, type Json } from './intent';
import type { Container, Entry, Span } from './outline';
import { blanksAfter, blanksBefore, formatEntry, indentAt, isLineEnd, startsLine } from './style';
import type { Place, Style } from './style';
import type { TextEdit } from './text-edit';

export interface Newcomer {
  key?: string;
  value: Json;
  /** For an entry that is moved or copied: its text, and the comments that go with it. */
  written?: { above: string; text: string; beside: string };
}

const deletion = (start: number, end: number): TextEdit => ({ start, end, text: '' });
const insertion = (offset: number, text: string): TextEdit => ({ start: offset, end: offset, text });
const interiorOf = ({ start, end }: Span): Span => ({ start: start + 1, end: end - 1 });

export function removeEntries(text: string, container: Container, removed: ReadonlySet<Entry>): TextEdit[] {
  const { entries, comments } = container;
  const lastKept = entries.findLast((entry) => !removed.has(entry));
  if (!lastKept && comments.length === 0) return [{ ...interiorOf(container), text: '' }];

  const edits: TextEdit[] = [];
  if (lastKept?.comma !== undefined && entries.at(-1)?.comma === undefined) {
    edits.push(deletion(lastKept.comma, lastKept.comma + 1));
  }
  // Neighbours on one line go as one span, so that the blanks around them are judged once.
  const spans: Span[] = [];
  for (const { start, end, comma } of entries.filter((entry) => removed.has(entry))) {
    const hasCloseComma = comma === blanksAfter(text, end);
    if (comma !== undefined && !hasCloseComma) edits.push(deletion(comma, comma + 1));
    const joined = spans.at(-1)?.end === blanksBefore(text, start) ? spans.pop() : undefined;
    spans.push({ start: joined?.start ?? start, end: hasCloseComma ? comma + 1 : end });
  }
  return [...edits, ...spans.map((span) => withBlanks(text, span, container))];
}

function withBlanks(text: string, { start, end }: Span, container: Container): TextEdit {
  const [before, after] = [blanksBefore(text, start), blanksAfter(text, end)];
  const isFirst = startsLine(text, start);
  if (isFirst && isLineEnd(text[after])) return deletion(before, after + (text.startsWith('\r\n', after) ? 2 : 1));
  const isLast = isLineEnd(text[after]) || after === container.end - 1;
  return isLast && !isFirst ? deletion(before, end) : deletion(start, after);
}

/** The end of the line, if only blanks and comments lie between the offset and there. */
export function restOfLine(text: string, offset: number): number | undefined {
  const rest = /(?:[ \t]|\/\*(?:(?!\*\/)[^])*\*\/)*(?:\/\/[^\r\n]*)?(?=[\r\n])/y;
  rest.lastIndex = offset;
  return rest.test(text) ? rest.lastIndex : undefined;
}

/** Just past an entry and its comma, or past the opening bracket for the index before the first. */
export function offsetAfter({ start, entries }: Container, index: number): number {
  const entry = entries[index];
  if (!entry) return start + 1;
  return entry.comma === undefined ? entry.end : entry.comma + 1;
}

export function insertEntries(
  text: string,
  container: Container,
  index: number,
  newcomers: Newcomer[],
  style: Style,
): TextEdit[] {
  const { entries, isList } = container;
  if (entries.length === 0) return fill(text, container, newcomers, style);
  const previous = entries[index - 1];
  const isLast = index === entries.length;
  const needsComma = !isLast || previous?.comma !== undefined;
  const edits = previous && previous.comma === undefined ? [insertion(previous.end, ',')] : [];
  const offset = offsetAfter(container, index - 1);
  const lineEnd = restOfLine(text, offset);
  const model = [previous, entries[index], entries[0]].find((entry) => entry && startsLine(text, entry.start));

  // Appending is how strokes come, and they must not pile up on one line even if the first is beside its bracket.
  const wantsLine = newcomers.some(({ value, written }) =>
    written ? written.above || written.beside : isList && isLast && isObject(value),
  );
  if (wantsLine || (model && (lineEnd !== undefined || model === previous))) {
    const indent = model ? indentAt(text, model.start) : indentAt(text, container.start) + style.indent;
    const lines = linesOf(newcomers, { indent, compact: isList }, needsComma, style);
    const endsInComment = lineEnd === undefined && newcomers.at(-1)?.written?.beside;
    return [...edits, insertion(lineEnd ?? offset, endsInComment ? lines + style.lineEnd + indent : lines)];
  }
  const place = { indent: indentAt(text, offset), compact: true };
  const joined = newcomers.map((entry) => textOf(entry, place, style)).join(`,${style.space}`);
  const next = entries[index];
  if (next && !previous) return [insertion(blanksAfter(text, offset), `${joined},${style.space}`)];
  return [...edits, insertion(offset, style.space + joined + (needsComma ? ',' : ''))];
}

/** The first entries of an empty object or list. */
function fill(text: string, container: Container, newcomers: Newcomer[], style: Style): TextEdit[] {
  const { isList, comments } = container;
  const interior = interiorOf(container);
  const indent = indentAt(text, container.start);
  const isFlat = isList && newcomers.every(({ value }) => typeof value !== 'object');
  if (isFlat && !/\S|[\r\n]/.test(text.slice(interior.start, interior.end))) {
    const items = newcomers.map((entry) => textOf(entry, { indent, compact: true }, style));
    return [{ ...interior, text: items.join(`,${style.space}`) }];
  }
  const lines = linesOf(newcomers, { indent: indent + style.indent, compact: isList }, style.trailingComma, style);
  const offset = comments.at(-1)?.end ?? interior.start;
  const lineEnd = restOfLine(text, offset);
  if (lineEnd !== undefined) return [insertion(lineEnd, lines)];
  return [{ start: offset, end: interior.end, text: lines + style.lineEnd + indent }];
}

function textOf({ key, value, written }: Newcomer, place: Place, style: Style): string {
  return written?.text ?? formatEntry(key, value, place, style);
}

/** Each on a line of its own, with the line end before it. */
function linesOf(newcomers: Newcomer[], place: Place, endsInComma: boolean, style: Style): string {
  return newcomers
    .map((entry, index) => {
      const { above = '', beside = '' } = entry.written ?? {};
      const comma = endsInComma || index < newcomers.length - 1 ? ',' : '';
      return above + style.lineEnd + place.indent + textOf(entry, place, style) + comma + beside;
    })
    .join('');
}
