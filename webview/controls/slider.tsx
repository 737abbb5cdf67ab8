import type { JSX } from 'preact';

interface SliderProps {
  label: string;
  max: number;
  step: number;
  value: number;
  /** The value as people read it. */
  text: string;
  onInput: (value: number) => void;
  /** Told when a pointer takes hold of the slider, and when it lets go. */
  onHold?: (isHeld: boolean) => void;
}

/** A slider from 0 to `max`, with its value written beside it. */
export function Slider({ label, max, step, value, text, onInput, onHold }: SliderProps): JSX.Element {
  const hold = (): void => {
    onHold?.(true);
    const released = new AbortController();
    released.signal.onabort = () => onHold?.(false);
    for (const type of ['pointerup', 'pointercancel', 'blur']) {
      window.addEventListener(type, () => released.abort(), { signal: released.signal });
    }
  };
  return (
    <div class="slider" title={label}>
      <input
        type="range"
        aria-label={label}
        aria-valuetext={text}
        min={0}
        max={max}
        step={step}
        value={value}
        style={{ '--filled': `${(100 * value) / max}%` }}
        onInput={(event) => onInput(event.currentTarget.valueAsNumber)}
        onPointerDown={hold}
      />
      <span aria-hidden="true">{text}</span>
    </div>
  );
}
