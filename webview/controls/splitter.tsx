import type { Signal } from '@preact/signals';
import type { JSX } from 'preact';
import { clamp } from '../../schemas/math';
import { editingSignal } from './editing';
import { arrowSteps, dragValue, nudge, shareOf } from './interaction';

interface SplitterProps {
  label: string;
  /** How much of the parent element lies to the left of it, or above it. */
  share: Signal<number>;
  isVertical?: boolean;
}

/** The line between two panes, which can be dragged. */
export function Splitter({ label, share, isVertical }: SplitterProps): JSX.Element {
  const editing = editingSignal(share);
  const within = (value: number): number => clamp(value, 0.15, 0.85);
  return (
    <div
      class="splitter"
      role="separator"
      tabIndex={0}
      aria-label={label}
      aria-orientation={isVertical ? 'vertical' : 'horizontal'}
      aria-valuenow={Math.round(100 * share.value)}
      onPointerDown={(down) => {
        const box = (down.currentTarget.parentElement ?? document.body).getBoundingClientRect();
        dragValue(down, editing, (event) => {
          const [x, y] = shareOf(box, event);
          return event === down ? undefined : within(isVertical ? x : 1 - y);
        });
      }}
      onKeyDown={(event) => {
        const steps = arrowSteps(event);
        if (steps) nudge(event, editing, within(share.value + (steps[0] - steps[1]) / 50));
      }}
    />
  );
}
