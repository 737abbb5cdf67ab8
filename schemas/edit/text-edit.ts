import type { Span } from './outline';

/** Replaces a span of UTF-16 offsets. The edits of one list are in order, do not overlap, and refer to the same text. */
export interface TextEdit extends Span {
  text: string;
}

export function applyTextEdits(text: string, edits: readonly TextEdit[]): string {
  const parts = edits.map((edit, index) => text.slice(edits[index - 1]?.end ?? 0, edit.start) + edit.text);
  return parts.join('') + text.slice(edits.at(-1)?.end ?? 0);
}

/** Sorts edits, and joins those that touch. Only deletions may overlap. */
export function tidy(edits: readonly TextEdit[]): TextEdit[] {
  const joined: TextEdit[] = [];
  for (const edit of edits.toSorted((a, b) => a.start - b.start || a.end - b.end)) {
    const last = joined.at(-1);
    if (last && edit.start <= last.end) {
      last.end = Math.max(last.end, edit.end);
      last.text += edit.text;
    } else if (edit.end > edit.start || edit.text) {
      joined.push({ ...edit });
    }
  }
  return joined;
}

/** The edits that do what `first` and then `second` do. `result` is the text after both. */
export function compose(first: readonly TextEdit[], second: readonly TextEdit[], result: string): TextEdit[] {
  // Each edit as the span that it takes in the text between the two, with how much it adds on either side of that.
  let shift = 0;
  const spans = first.map(({ start, end, text }) => {
    const span = {
      start: start + shift,
      end: start + shift + text.length,
      before: text.length - end + start,
      after: 0,
    };
    shift += span.before;
    return span;
  });
  for (const { start, end, text } of second) spans.push({ start, end, before: 0, after: text.length - end + start });
  spans.sort((a, b) => a.start - b.start);

  const edits: TextEdit[] = [];
  let [before, after] = [0, 0];
  let run = { start: 0, resultStart: 0, end: -1 };
  for (const span of spans) {
    if (span.start > run.end) run = { start: span.start - before, resultStart: span.start + after, end: span.end };
    else edits.pop();
    run.end = Math.max(run.end, span.end);
    before += span.before;
    after += span.after;
    edits.push({ start: run.start, end: run.end - before, text: result.slice(run.resultStart, run.end + after) });
  }
  return edits;
}
