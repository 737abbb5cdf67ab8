import { useSignal } from '@preact/signals';
import type { JSX } from 'preact';
import { useEffect, useLayoutEffect, useRef } from 'preact/hooks';
import { beginInteraction, finishInteraction, isUndoOrRedo } from './interaction';

interface TextInputProps {
  label: string;
  value: string;
  /** Called on Enter, on leaving the field and before a save. A sentence that it returns is shown at the field. */
  onCommit: (text: string) => string | undefined;
  isLocked?: boolean;
  suffix?: string;
  /** More attributes and listeners for the element. */
  input?: JSX.IntrinsicElements['input'];
}

const noteMs = 6000;

/** While it is half typed, changes to the value leave it alone, Escape abandons it and Ctrl+Z undoes the typing. */
export function TextInput({ label, value, onCommit, isLocked, suffix, input }: TextInputProps): JSX.Element {
  const element = useRef<HTMLInputElement>(null);
  const isTyping = useRef(false);
  const isEntered = useRef(false);
  const latest = useRef({ value, onCommit });
  latest.current = { value, onCommit };
  const note = useSignal<string | undefined>(undefined);

  const showValue = (): void => {
    const field = element.current;
    if (!field || isTyping.current || field.value === latest.current.value) return;
    field.value = latest.current.value;
    if (document.activeElement === field) field.select();
  };
  useLayoutEffect(showValue);
  useLayoutEffect(() => () => void (isTyping.current && finishInteraction()), []);
  useEffect(() => {
    const timer = note.value && setTimeout(() => (note.value = undefined), noteMs);
    return () => clearTimeout(timer || undefined);
  }, [note.value]);

  const onInput = ({ currentTarget: field }: { currentTarget: HTMLInputElement }): void => {
    note.value = undefined;
    if (isTyping.current) return;
    const stop = (isKept: boolean): void => {
      isTyping.current = false;
      // Enter also writes what is shown already, which replaces a clamped value or pins an inherited one.
      if (isKept && (isEntered.current || field.value !== latest.current.value))
        note.value = latest.current.onCommit(field.value);
      showValue();
    };
    beginInteraction({ finish: () => stop(true), cancel: () => stop(false) }, { isTyping: true });
    [isTyping.current, isEntered.current] = [true, false];
  };
  const onKeyDown: JSX.IntrinsicElements['input']['onKeyDown'] = (event) => {
    isEntered.current = event.key === 'Enter' && !event.isComposing;
    if (isEntered.current) finishInteraction();
    // With nothing half typed the keys are the document's, and the browser must not bring back older typing too.
    if (isUndoOrRedo(event)) event.preventDefault();
    input?.onKeyDown?.(event);
  };
  return (
    <span class={`text-input${note.value ? ' noted' : ''}${isLocked ? ' locked' : ''}`}>
      <input
        {...input}
        ref={element}
        aria-label={label}
        readOnly={isLocked}
        spellcheck={false}
        onInput={onInput}
        onKeyDown={onKeyDown}
        onBlur={() => isTyping.current && finishInteraction()}
      />
      {suffix && (
        <span class="suffix" aria-hidden="true">
          {suffix}
        </span>
      )}
      {note.value && (
        <span class="note" role="alert">
          {note.value}
        </span>
      )}
    </span>
  );
}
