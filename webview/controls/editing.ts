import type { Signal } from '@preact/signals';

/** How a control changes a value: any number of drafts, then one commit or a cancel. */
export interface Editing<Value> {
  draft(value: Value): void;
  commit(value: Value): void;
  cancel(): void;
  isLocked?: boolean;
}

export interface ControlProps<Value> {
  /** For screen readers, so it should make sense on its own. */
  label: string;
  value: Value;
  editing: Editing<Value>;
}

/** Edits a part of a value, or the same value in another form. */
export function editingPart<Whole, Part>(whole: Editing<Whole>, wholeWith: (part: Part) => Whole): Editing<Part> {
  return { ...whole, draft: (part) => whole.draft(wholeWith(part)), commit: (part) => whole.commit(wholeWith(part)) };
}

/** Edits something that is not in the document, such as a brush. */
export function editingSignal<Value>(target: Signal<Value>): Editing<Value> {
  const before = target.peek();
  const set = (value: Value): void => void (target.value = value);
  return { draft: set, commit: set, cancel: () => set(before) };
}
