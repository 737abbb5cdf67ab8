/**
 * Edits JSON with comments as a person would: only the values named change, and comments, key order, indentation, line
 * ends and trailing commas stay. Every step is reparsed and compared with what was meant before its edits are given out.
 */
import { visit } from 'jsonc-parser';
import { withoutByteOrderMark } from '../load/source';
import { insertEntries, offsetAfter, removeEntries, restOfLine, type Newcomer } from './entries';
import { EditError, isSameJson, misfit, stepsOf, withValue } from './intent';
import type { Intent, Json, Path, Step } from './intent';
import { containerAt, dialect, opensAt, parseValue, rootOf, type Container, type Entry } from './outline';
import { rewrite, rewriteEntry } from './rewrite';
import { isLineEnd, startsLine, styleOf, type Style } from './style';
import { applyTextEdits, compose, tidy, type TextEdit } from './text-edit';
import { unsafeEdit, verifySplice } from './verify';

/** Text whose syntax has been checked. Keep the result of one edit for the next, and it is checked only once. */
export class JsonText {
  private style?: Style;

  private constructor(readonly text: string) {}

  /** Throws an `EditError` for broken JSON, of which any reading would be a guess. */
  static parse(text: string): JsonText {
    const refuse = (): never => {
      throw new EditError('The file is not valid JSON. Correct it as text first.');
    };
    try {
      visit(withoutByteOrderMark(text), { onError: refuse }, dialect);
    } catch {
      // Also reached when nesting overflows the stack.
      refuse();
    }
    return new JsonText(text);
  }

  /** Undefined if the file has nothing there. */
  valueAt(path: Path): Json | undefined {
    if (path.length === 0) return parseValue(withoutByteOrderMark(this.text));
    const entry = descend(this.text, path)[path.length - 1]?.entry;
    return entry && parseValue(this.text.slice(entry.valueStart, entry.end));
  }

  /** Throws an `EditError` if any step does not fit. There are no edits if the file already says this. */
  edit(intent: Intent): { edits: TextEdit[]; result: JsonText } {
    const session = new Session(this.text, this.style ?? styleOf(this.text));
    stepsOf(intent).forEach((step) => session.apply(step));
    const isSame = session.text === this.text;
    const result = isSame ? this : new JsonText(session.text);
    result.style = session.style;
    return { edits: isSame ? [] : session.edits, result };
  }
}

/** The edits that an intent makes in a text. */
export function editsFor(text: string, intent: Intent): TextEdit[] {
  return JsonText.parse(text).edit(intent).edits;
}

/** The text with an intent applied. */
export function editedText(text: string, intent: Intent): string {
  return JsonText.parse(text).edit(intent).result.text;
}

interface Level {
  container: Container;
  entry?: Entry;
}

/** One level for each key, as far as the file has them. */
function descend(text: string, path: Path): Level[] {
  const levels: Level[] = [];
  let start = rootOf(text)?.start;
  for (const key of path) {
    if (start === undefined || !opensAt(text, start)) break;
    const container = containerAt(text, start);
    if (container.isList !== (typeof key === 'number')) break;
    const { entries } = container;
    const [entry, twin] = typeof key === 'number' ? [entries[key]] : entries.filter((member) => member.key === key);
    if (twin) throw new EditError(`The key "${key}" is in the file twice. Remove one of the two.`);
    levels.push({ container, entry });
    start = entry?.valueStart;
  }
  return levels;
}

class Session {
  edits: TextEdit[] = [];

  constructor(
    public text: string,
    readonly style: Style,
  ) {}

  apply(step: Step): void {
    if (step.op === 'remove') return this.remove(step.path, step.prune);
    this.ensureRoot();
    if (step.op === 'set') return this.set(step.path, step.value, step.ifAbsent);
    const list = descend(this.text, [...step.path, 0])[step.path.length]?.container;
    if (step.op === 'move') return this.move(step.path, list, step.from, step.to);
    if (step.op === 'copy') return this.copy(step.path, list, step.from, step.index);
    const { path, value, index = list?.entries.length ?? 0 } = step;
    if (list && (index in list.entries || index === list.entries.length)) return this.insert(list, index, { value });
    if (list || index !== 0 || descend(this.text, path)[path.length - 1]?.entry) throw misfit([...path, index]);
    this.set(path, [value]);
  }

  private change(edits: TextEdit[]): void {
    this.text = applyTextEdits(this.text, edits);
    this.edits = compose(this.edits, edits, this.text);
  }

  private ensureRoot(): void {
    const { text, style } = this;
    if (rootOf(text)) return;
    const lead = withoutByteOrderMark(text) === '' || isLineEnd(text.at(-1)) ? '' : style.lineEnd;
    this.change([{ start: text.length, end: text.length, text: `${lead}{}${style.lineEnd}` }]);
  }

  private set(path: Path, value: Json, ifAbsent = false): void {
    const levels = descend(this.text, path);
    const last = levels.at(-1);
    if (last && !last.entry) {
      const key = path[levels.length - 1];
      if (typeof key !== 'string') throw misfit(path.slice(0, levels.length));
      const nested = withValue(undefined, path, value, levels.length) as Json;
      return this.insert(last.container, last.container.entries.length, { key, value: nested });
    }
    if (levels.length < path.length) throw misfit(path.slice(0, levels.length + 1));
    if (!ifAbsent) this.replace(last?.entry, value);
  }

  /** Without an entry, the whole file's value. */
  private replace(entry: Entry | undefined, value: Json): void {
    const root = entry ? undefined : rootOf(this.text);
    const start = entry?.valueStart ?? root?.start ?? 0;
    const tail = this.text.length - ((entry ?? root)?.end ?? 0);
    for (let round = 0; round <= 2; round++) {
      const end = this.text.length - tail;
      const old = parseValue(this.text.slice(start, end));
      if (old === undefined) break;
      if (isSameJson(old, value)) return;
      const edits = entry
        ? rewriteEntry(this, { ...entry, end }, old, value)
        : rewrite(this, { start, end }, old, value, false);
      this.change(tidy(edits));
    }
    throw unsafeEdit();
  }

  private insert(container: Container, index: number, added: Newcomer): void {
    const edits = tidy(insertEntries(this.text, container, index, [added], this.style));
    verifySplice(this.text, container, edits, { index, added });
    this.change(edits);
  }

  private remove(path: Path, prune = false): void {
    if (path.length === 0) throw misfit(path);
    const levels = descend(this.text, path);
    let level = levels[path.length - 1];
    if (!level?.entry) return;
    for (let depth = path.length - 1; prune && typeof path[depth - 1] === 'string'; depth--) {
      const { isList, entries, comments }: Container = level.container;
      if (isList || entries.length > 1 || comments.length > 0) break;
      level = levels[depth - 1] ?? level;
    }
    if (level.entry) this.take(level.container, level.entry);
  }

  private take(container: Container, entry: Entry, comments: TextEdit[] = []): void {
    const edits = tidy([...removeEntries(this.text, container, new Set([entry])), ...comments]);
    verifySplice(this.text, container, edits, { index: container.entries.indexOf(entry) });
    this.change(edits);
  }

  private copy(path: Path, list: Container | undefined, from: number, index = from + 1): void {
    const entry = list?.entries[from];
    if (!list || !entry || index < 0 || index > list.entries.length) throw misfit([...path, from]);
    const text = this.text.slice(entry.start, entry.end);
    this.insert(list, index, { value: parseValue(text) ?? null, written: { above: '', text, beside: '' } });
  }

  /** An item on lines of its own takes along the comments above it and beside it. */
  private move(path: Path, list: Container | undefined, from: number, to: number): void {
    const entry = list?.entries[from];
    if (!list || !entry || !(to in list.entries)) throw misfit(path);
    if (from === to) return;
    const { text } = this;
    const written = { above: '', text: text.slice(entry.start, entry.end), beside: '' };
    const after = offsetAfter(list, from);
    const top = restOfLine(text, offsetAfter(list, from - 1));
    const bottom = restOfLine(text, after);
    const lines: TextEdit[] = [];
    if (top !== undefined && bottom !== undefined && after <= entry.end + 1 && startsLine(text, entry.start)) {
      written.above = text.slice(top, entry.start).trimEnd();
      written.beside = text.slice(after, bottom).trimEnd();
      lines.push({ start: top + (text.startsWith('\r\n', top) ? 2 : 1), end: entry.start, text: '' });
      lines.push({ start: entry.end, end: bottom + (text.startsWith('\r\n', bottom) ? 2 : 1), text: '' });
    }
    this.take(list, entry, lines);
    this.insert(containerAt(this.text, list.start), to, { value: parseValue(written.text) ?? null, written });
  }
}
