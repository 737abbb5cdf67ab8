/** Reparses what an edit changed, and compares it with what was meant. */
import { EditError, isList, isObject, isSameJson, type Json } from './intent';
import { parseValue, type Container } from './outline';
import { applyTextEdits, type TextEdit } from './text-edit';

export function unsafeEdit(): EditError {
  return new EditError('This change cannot be made safely in the text as it is laid out. Make it in the text.');
}

/** The one change that is meant: an entry taken out, or one put in. */
export interface Splice {
  index: number;
  added?: { key?: string; value: Json };
}

/**
 * Only the stretch between the nearest untouched entries is parsed, with a stand-in for each of those. The text outside
 * it is unchanged and it starts and ends between tokens, so the whole file is right if the stretch is.
 */
export function verifySplice(text: string, container: Container, edits: TextEdit[], { index, added }: Splice): void {
  const { entries } = container;
  const [from = 0, to = 0] = [edits[0]?.start, edits.at(-1)?.end];
  const first = entries.findLastIndex((entry, at) => at < index && entry.end <= from) + 1;
  const before = entries[first - 1];
  const after = entries.find((entry, at) => at >= index + (added ? 0 : 1) && entry.start >= to);
  const start = before?.end ?? container.start + 1;
  const standIn = (name: string): string => (container.isList ? `"${name}"` : `"\\u0000${name}": ""`);
  const parse = (inside: string): Json | undefined =>
    parseValue(
      text.charAt(container.start) +
        (before ? standIn('before') : '') +
        inside +
        (after ? standIn('after') : '') +
        text.charAt(container.end - 1),
    );

  const stretch = text.slice(start, after?.start ?? container.end - 1);
  const shifted = edits.map((edit) => ({ ...edit, start: edit.start - start, end: edit.end - start }));
  const old = parse(stretch);
  let meant: unknown;
  if (isList(old)) {
    const at = index - first + (before ? 1 : 0);
    meant = added ? old.toSpliced(at, 0, added.value) : old.toSpliced(at, 1);
  } else if (isObject(old)) {
    meant = { ...old, [(added ?? entries[index])?.key ?? '']: added?.value };
  }
  if (meant === undefined || !isSameJson(parse(applyTextEdits(stretch, shifted)), meant)) throw unsafeEdit();
}
