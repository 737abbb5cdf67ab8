/** How the file is looked at. VS Code keeps this with the tab, through saves, reloads and moves, and never in the file. */
import { signal, type Signal } from '@preact/signals';
import { host } from '../../host';

const stored = { ...(host.getState() as Record<string, unknown> | undefined) };
const signals = new Map<string, Signal>();

/** The same signal for the same key, so it can be asked for while rendering. Its value must be JSON. */
export function viewState<Value>(key: string, initial: Value): Signal<Value> {
  let state = signals.get(key);
  if (!state) {
    state = signal(stored[key] ?? initial);
    state.subscribe((value) => {
      if (value === (stored[key] ?? initial)) return;
      stored[key] = value;
      host.setState(stored);
    });
    signals.set(key, state);
  }
  return state as Signal<Value>;
}

/** For an element's `ref` and `onScroll`. */
export function keptScroll(key: string): { ref(element: Element | null): void; onScroll(event: Event): void } {
  const top = viewState(key, 0);
  return {
    ref: (element) => void (top.peek() > 0 && element?.scrollTo(0, top.peek())),
    onScroll: ({ currentTarget }) => (top.value = (currentTarget as Element).scrollTop),
  };
}
