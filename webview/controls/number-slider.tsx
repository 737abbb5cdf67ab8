import type { JSX } from 'preact';
import { arrowSteps, dragValue, nudge, shareOf } from './interaction';
import { NumberInput, spokenNumber, type NumberProps } from './number-input';
import { scaleOf } from './number-scale';

const thumbReachPixels = 7;

/** A slider with its number field and unit. */
export function NumberSlider(props: NumberProps): JSX.Element {
  return (
    <div class="number-slider">
      {/* The field beside it takes the same keys, so Tab stops once for each value. */}
      <Track {...props} tabIndex={-1} />
      <NumberInput {...props} />
    </div>
  );
}

export function Track({ label, value, editing, spec, tabIndex = 0 }: NumberProps & { tabIndex?: number }): JSX.Element {
  const scale = scaleOf(spec);
  const [min, max] = spec.range;
  const position = scale.positionOf(value);
  const origin = min < 0 ? scale.positionOf(0) : 0;

  const onPointerDown = (down: PointerEvent): void => {
    const box = (down.currentTarget as Element).getBoundingClientRect();
    let [last] = shareOf(box, down);
    // Taking hold of the thumb must not move it, or a click would round off an exact value.
    const isOnThumb = Math.abs(last - position) * box.width <= thumbReachPixels;
    let at = isOnThumb ? position : last;
    dragValue(down, editing, (event) => {
      const [share] = shareOf(box, event);
      at += (share - last) * (event.shiftKey ? 0.1 : 1);
      last = share;
      return isOnThumb && event.clientX === down.clientX && at === position
        ? undefined
        : scale.valueAt(at, event.shiftKey);
    });
  };
  const onKeyDown = (event: KeyboardEvent): void => {
    const [across, up] = arrowSteps(event) ?? [0, { PageUp: 10, PageDown: -10 }[event.key] ?? 0];
    const next = across + up === 0 ? { Home: min, End: max }[event.key] : scale.stepped(value, across + up);
    if (next !== undefined && !event.ctrlKey && !event.metaKey) nudge(event, editing, next);
  };
  const percent = (share: number): string => `${100 * share}%`;
  return (
    <div
      class="track"
      role="slider"
      tabIndex={tabIndex}
      aria-label={label}
      aria-valuenow={value}
      aria-valuemin={min}
      aria-valuemax={max}
      aria-valuetext={spokenNumber(value, spec)}
      aria-readonly={editing.isLocked}
      style={{
        '--at': percent(position),
        '--from': percent(Math.min(origin, position)),
        '--to': percent(Math.max(origin, position)),
      }}
      onPointerDown={onPointerDown}
      onKeyDown={onKeyDown}
    />
  );
}
