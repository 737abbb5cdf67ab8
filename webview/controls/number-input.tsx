import type { JSX } from 'preact';
import { clamp } from '../../schemas/math';
import { describeRange } from '../../schemas/wording';
import type { ControlProps } from './editing';
import { arrowSteps, dragValue, finishInteraction, leavingSlack, nudge } from './interaction';
import { formatNumber, parseNumber, scaleOf, shortUnit, type NumberSpec } from './number-scale';
import { TextInput } from './text-input';

export type NumberProps = ControlProps<number> & { spec: NumberSpec };

const pixelsPerStep = 3;
/** With more than this, the unit gives way to the number. */
const mostCharacters = 10;

/** A number to type, to step with the up and down keys, or to drag sideways. */
export function NumberInput({ label, value, editing, spec }: NumberProps): JSX.Element {
  const { range, integer, unit } = spec;
  const scale = scaleOf(spec);
  const within = (typed: number): number => clamp(integer ? Math.round(typed) : typed, ...range);

  const onCommit = (text: string): string | undefined => {
    const typed = parseNumber(text, unit);
    if (typeof typed === 'string') return typed;
    editing.commit(within(typed));
    if (within(typed) === typed) return undefined;
    return `Set to ${within(typed)}: it takes ${integer ? 'a whole number' : 'a number'} from ${describeRange(range)}.`;
  };
  const onKeyDown = (event: KeyboardEvent): void => {
    const [, steps = 0] = arrowSteps(event) ?? [];
    if (steps === 0) return;
    const typed = parseNumber((event.target as HTMLInputElement).value, unit);
    nudge(event, editing, scale.stepped(typeof typed === 'number' ? within(typed) : value, steps));
  };
  const onPointerDown = (down: PointerEvent): void => {
    const field = down.currentTarget as HTMLInputElement;
    if (document.activeElement === field || editing.isLocked || down.button !== 0) return;
    // A press would put the caret here, before it is known whether this is a click or a drag.
    down.preventDefault();
    finishInteraction();
    window.focus();
    const isDrag = leavingSlack(down);
    const valueAt = (event: PointerEvent): number | undefined => {
      if (!isDrag(event)) return undefined;
      const pixels = event.clientX - down.clientX;
      return within(scale.stepped(value, Math.round(pixels / pixelsPerStep) / (event.shiftKey ? 10 : 1)));
    };
    dragValue(down, editing, valueAt, () => field.focus());
  };
  return (
    <TextInput
      label={label}
      value={formatNumber(value)}
      onCommit={onCommit}
      isLocked={editing.isLocked}
      suffix={(formatNumber(value) + shortUnit(unit)).length <= mostCharacters ? shortUnit(unit) : undefined}
      input={{
        class: 'number',
        role: 'spinbutton',
        inputMode: 'decimal',
        'aria-valuenow': value,
        'aria-valuemin': range[0],
        'aria-valuemax': range[1],
        'aria-valuetext': spokenNumber(value, spec),
        onKeyDown,
        onPointerDown,
        onFocus: ({ currentTarget }) => currentTarget.select(),
      }}
    />
  );
}

export function spokenNumber(value: number, { unit = '' }: NumberSpec): string {
  return `${formatNumber(value)} ${unit}`.trim();
}
