/** The one thing that the user is in the middle of: a drag, a held key or a half-typed field. */
import type { Editing } from './editing';

export interface Interaction {
  /** On release, on losing the focus, and before a save. */
  finish(): void;
  /** On Escape, and when the document is locked. */
  cancel(): void;
}

let current: (Interaction & { over: AbortController }) | undefined;

function end(how: keyof Interaction): void {
  const ending = current;
  current = undefined;
  ending?.over.abort();
  ending?.[how]();
}

export const finishInteraction = (): void => end('finish');
export const cancelInteraction = (): void => end('cancel');

export function isUndoOrRedo({ ctrlKey, metaKey, key, keyCode }: KeyboardEvent): boolean {
  // VS Code goes by the key's code, which is also Z or Y on a layout without Latin letters.
  return (ctrlKey || metaKey) && (/^[zy]$/i.test(key) || keyCode === 90 || keyCode === 89);
}

/** Finishes any other. The signal is aborted when this one is over, which removes the listeners added with it. */
export function beginInteraction(interaction: Interaction, { isTyping = false } = {}): AbortSignal {
  finishInteraction();
  const over = new AbortController();
  const { signal } = over;
  current = { ...interaction, over };
  window.addEventListener('blur', finishInteraction, { signal });
  const onKey = (event: KeyboardEvent): void => {
    // VS Code undoes the document on any Ctrl+Z that reaches the window, which is not what is meant at this moment.
    if (event.key !== 'Escape' && !isUndoOrRedo(event)) return;
    event.stopPropagation();
    if (event.key !== 'Escape' && isTyping) return;
    event.preventDefault();
    cancelInteraction();
  };
  window.addEventListener('keydown', onKey, { signal, capture: true });
  return signal;
}

export interface Drag extends Interaction {
  move(event: PointerEvent): void;
}

/** Call on `pointerdown`. Follows that pointer, also outside the page, until it is released. */
export function drag(down: PointerEvent, handlers: Drag): void {
  const signal = beginInteraction(handlers);
  (down.currentTarget as Element).setPointerCapture(down.pointerId);
  const follow = (type: 'pointermove' | 'pointerup' | 'pointercancel', react: (event: PointerEvent) => void): void =>
    window.addEventListener(type, (event) => event.pointerId === down.pointerId && react(event), { signal });
  follow('pointermove', handlers.move);
  follow('pointerup', finishInteraction);
  follow('pointercancel', cancelInteraction);
}

const slackPixels = 3;

/** Tells a drag from a click with an unsteady hand. Once it is true, it stays true. */
export function leavingSlack(down: PointerEvent): (event: PointerEvent) => boolean {
  let hasLeft = false;
  return ({ clientX, clientY }) =>
    (hasLeft ||= Math.hypot(clientX - down.clientX, clientY - down.clientY) > slackPixels);
}

/** Drafts values as they come, and commits the last, if there was one. */
function drafting<Value>(editing: Editing<Value>): Interaction & { draft(value: Value): void } {
  let last: { value: Value } | undefined;
  return {
    draft(value) {
      last = { value };
      editing.draft(value);
    },
    finish: () => last && editing.commit(last.value),
    cancel: () => last && editing.cancel(),
  };
}

/** A drag that is one edit. `valueAt` is also asked about the press itself, and gives undefined for "nothing yet". */
export function dragValue<Value>(
  down: PointerEvent,
  editing: Editing<Value>,
  valueAt: (event: PointerEvent) => Value | undefined,
  onClick?: () => void,
): void {
  if (down.button !== 0 || editing.isLocked) return;
  const gesture = drafting(editing);
  let isClick = true;
  const move = (event: PointerEvent): void => {
    const value = valueAt(event);
    if (value === undefined) return;
    isClick = false;
    gesture.draft(value);
  };
  drag(down, { move, cancel: gesture.cancel, finish: () => (isClick ? onClick?.() : gesture.finish()) });
  move(down);
}

let held: { target: EventTarget | null; signal: AbortSignal; draft(value: never): void } | undefined;

/** Call on `keydown`. However long the key repeats, it is one edit, made when the key comes up. */
export function nudge<Value>(event: KeyboardEvent, editing: Editing<Value>, value: Value): void {
  event.preventDefault();
  event.stopPropagation();
  if (editing.isLocked) return;
  if (!held || held.signal.aborted || held.target !== event.target) {
    const gesture = drafting(editing);
    const signal = beginInteraction(gesture);
    for (const type of ['keyup', 'focusout']) window.addEventListener(type, finishInteraction, { signal });
    held = { target: event.target, signal, draft: gesture.draft };
  }
  held.draft(value as never);
}

const directions: Record<string, [x: number, y: number]> = {
  ArrowLeft: [-1, 0],
  ArrowRight: [1, 0],
  ArrowDown: [0, -1],
  ArrowUp: [0, 1],
};

/** The steps that an arrow key asks for, with y up: ten with Shift. Undefined for any other key. */
export function arrowSteps({ key, shiftKey, ctrlKey, metaKey, altKey }: KeyboardEvent): [number, number] | undefined {
  const direction = ctrlKey || metaKey || altKey ? undefined : directions[key];
  return direction && [direction[0] * (shiftKey ? 10 : 1), direction[1] * (shiftKey ? 10 : 1)];
}

/** Where a pointer is in a box, from 0 to 1 with y up. It goes past those outside the box. */
export function shareOf(box: DOMRect, { clientX, clientY }: MouseEvent): [x: number, y: number] {
  return [(clientX - box.left) / box.width, (box.bottom - clientY) / box.height];
}
