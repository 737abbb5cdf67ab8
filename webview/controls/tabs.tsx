import type { ComponentChildren, JSX } from 'preact';
import { arrowSteps } from './interaction';

export interface Choice<Value> {
  value: Value;
  /** What is shown, unless there is `content`. */
  text: string;
  content?: ComponentChildren;
}

interface ChoicesProps<Value> {
  label: string;
  options: readonly Choice<Value>[];
  /** Undefined when none is chosen. */
  value: Value | undefined;
  onChange: (value: Value) => void;
  disabled?: boolean;
}

/** The strip of tabs alone. Give what it switches `role="tabpanel"`. */
export function Tabs<Value>(props: ChoicesProps<Value> & { isVertical?: boolean }): JSX.Element {
  return (
    <div
      class={props.isVertical ? 'tabs vertical' : 'tabs'}
      role="tablist"
      aria-label={props.label}
      aria-orientation={props.isVertical ? 'vertical' : 'horizontal'}
    >
      {buttonsOf(props, (isChosen) => ({ role: 'tab', 'aria-selected': isChosen }))}
    </div>
  );
}

/** A few joined buttons, of which one is pressed. */
export function Segments<Value>(props: ChoicesProps<Value>): JSX.Element {
  return (
    <div class="segments" role="radiogroup" aria-label={props.label}>
      {buttonsOf(props, (isChosen) => ({ role: 'radio', 'aria-checked': isChosen }))}
    </div>
  );
}

/** Tab stops at the chosen one only, and the arrow keys choose another. */
function buttonsOf<Value>(
  { options, value, onChange, disabled }: ChoicesProps<Value>,
  attributesOf: (isChosen: boolean) => JSX.IntrinsicElements['button'],
): JSX.Element[] {
  const chosen = options.findIndex((option) => option.value === value);
  const onKeyDown = (event: KeyboardEvent, index: number): void => {
    const steps = arrowSteps(event);
    if (!steps) return;
    event.preventDefault();
    const next = (index + Math.sign(steps[0] - steps[1]) + options.length) % options.length;
    ((event.currentTarget as Element).parentElement?.children[next] as HTMLElement).focus();
    const option = options[next];
    if (option) onChange(option.value);
  };
  return options.map((option, index) => (
    <button
      {...attributesOf(index === chosen)}
      tabIndex={index === Math.max(chosen, 0) ? 0 : -1}
      aria-label={option.text}
      title={option.content ? option.text : undefined}
      disabled={disabled}
      onClick={() => onChange(option.value)}
      onKeyDown={(event) => onKeyDown(event, index)}
    >
      {option.content ?? option.text}
    </button>
  ));
}
