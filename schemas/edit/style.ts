/** How a file is laid out, and new text laid out in the same way. */
import { EditError, isList, isObject, membersOf, type Json } from './intent';
import { containerAt, opensAt, rootOf } from './outline';

export interface Style {
  lineEnd: string;
  /** One level of indentation. */
  indent: string;
  /** What follows a colon or a comma within a line. */
  space: string;
  /** What is inside the braces of an object on one line. */
  padding: string;
  trailingComma: boolean;
}

/** Where new text goes. */
export interface Place {
  /** That of the line on which it starts. */
  indent: string;
  /** As a list's item or among neighbours on one line, a value stays on one line if it can. */
  compact: boolean;
}

const sampleLength = 16_384;

export function styleOf(text: string): Style {
  const sample = text.slice(0, sampleLength);
  const root = rootOf(text);
  const entries = root && opensAt(text, root.start) ? containerAt(text, root.start).entries : [];
  const [first] = entries;
  const space = first && text[first.valueStart - 1] === ':' ? '' : ' ';
  const firstOnItsLine = entries.find(({ start }) => startsLine(text, start));
  const indent = firstOnItsLine ? indentAt(text, firstOnItsLine.start) : /^[ \t]+(?=["[{])/m.exec(sample)?.[0];
  return {
    lineEnd: /\r\n|\r|\n/.exec(text)?.[0] ?? '\n',
    indent: indent ?? '  ',
    space,
    padding: /\{( ?)"/.exec(sample)?.[1] ?? space,
    trailingComma: entries.at(-1)?.comma !== undefined,
  };
}

export function isLineEnd(character: string | undefined): boolean {
  return character === '\n' || character === '\r';
}

/** The offset reached by stepping back over spaces and tabs. */
export function blanksBefore(text: string, offset: number): number {
  while (text[offset - 1] === ' ' || text[offset - 1] === '\t') offset--;
  return offset;
}

export function blanksAfter(text: string, offset: number): number {
  while (text[offset] === ' ' || text[offset] === '\t') offset++;
  return offset;
}

export function startsLine(text: string, offset: number): boolean {
  return isLineEnd(text[blanksBefore(text, offset) - 1]);
}

export function indentAt(text: string, offset: number): string {
  while (offset > 0 && !isLineEnd(text[offset - 1])) offset--;
  return text.slice(offset, blanksAfter(text, offset));
}

/** Whether it has a list of objects in it, such as strokes or rings. Those always go one to a line. */
function holdsRecords(value: Json): boolean {
  if (isList(value)) return value.some((item) => isObject(item) || holdsRecords(item));
  return isObject(value) && membersOf(value).some(([, member]) => holdsRecords(member));
}

export function formatEntry(key: string | undefined, value: Json, place: Place, style: Style): string {
  return (key === undefined ? '' : `${JSON.stringify(key)}:${style.space}`) + format(value, place, style);
}

export function format(value: Json, place: Place, style: Style): string {
  if (typeof value === 'number' && !Number.isFinite(value)) throw new EditError(`${value} cannot be written as JSON.`);
  if (typeof value !== 'object' || value === null) return JSON.stringify(value);
  const [open, close] = isList(value) ? '[]' : '{}';
  const entries = isList(value) ? value.map((item) => [undefined, item] as const) : membersOf(value);
  if (entries.length === 0) return `${open}${close}`;

  const isFlat = isList(value) && value.every((item) => typeof item !== 'object');
  if (isFlat || (place.compact && !holdsRecords(value))) {
    const padding = isList(value) ? '' : style.padding;
    const parts = entries.map(([key, item]) => formatEntry(key, item, { ...place, compact: true }, style));
    return open + padding + parts.join(`,${style.space}`) + padding + close;
  }
  const inner = { indent: place.indent + style.indent, compact: isList(value) };
  const lines = entries.map(([key, item]) => style.lineEnd + inner.indent + formatEntry(key, item, inner, style));
  return open + lines.join(',') + (style.trailingComma ? ',' : '') + style.lineEnd + place.indent + close;
}
