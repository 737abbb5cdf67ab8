import type { JSX } from 'preact';
import { useLayoutEffect, useRef } from 'preact/hooks';
import { profileDuration } from '../../../engine/runtime/profile-transport';
import { clamp } from '../../../schemas/math';
import { latestKeyTime, type Profile } from '../../../schemas/profile';
import { arrowSteps, drag, dragValue, leavingSlack, nudge, shareOf } from '../../controls/interaction';
import { tidy } from '../../../schemas/rules/rule';
import { formatNumber, roundTo } from '../../controls/number-scale';
import { useSize } from '../../controls/size';
import { useSame } from '../form/field-state';
import { inOrder } from './key-edits';
import type { ProfileModel } from './profile-model';

const pixelsPerTick = 64;
const instructions =
  'Arrow keys move the key in time. Page Up and Page Down choose another. Enter adds a copy and Delete removes it.';

/** The least of 1, 2, 5, 10, 20… that is at least this. */
function roundedUp(value: number): number {
  const power = 10 ** Math.floor(Math.log10(value));
  return tidy(power * ([1, 2, 5].find((digit) => digit * power >= value) ?? 10));
}

/** A ruler to scrub along, and under it the keys. */
export function KeyTimeline({ model }: { model: ProfileModel }): JSX.Element {
  const { file, transport } = model;
  const holder = useRef<HTMLDivElement>(null);
  const { width } = useSize(holder).value;
  const times = useSame('', () => file.value.value.keys.map(({ time }) => time));
  // Without the gesture, or the ruler would stretch under a key that is being dragged.
  const duration = useSame('', () => profileDuration(file.committed.value.value as Profile));
  const span = Math.min(duration > 0 ? 1.2 * Math.max(duration, 0.1) : 30, latestKeyTime);
  const tick = roundedUp((span * pixelsPerTick) / Math.max(width, 200));
  const step = roundedUp(span / 200);
  const selected = transport.selected.value;
  const placeOf = (time: number): { left: string } => ({ left: `${100 * Math.min(time / span, 1)}%` });
  const timeAt = (event: MouseEvent): number =>
    span * shareOf(holder.current?.getBoundingClientRect() ?? new DOMRect(), event)[0];
  const within = (time: number, unit = step): number => clamp(roundTo(time, unit), 0, latestKeyTime);

  const hadFocus = holder.current?.querySelector('.key-lane')?.contains(document.activeElement);
  useLayoutEffect(() => {
    if (hadFocus) holder.current?.querySelector<HTMLElement>('.profile-key.selected')?.focus();
  }, [selected, times.length]);

  const dragKey = (down: PointerEvent, index: number, time: number): void => {
    transport.select(index);
    const isMoving = leavingSlack(down);
    dragValue(down, file.editingAt<number>(['keys', index, 'time']), (event) => {
      return isMoving(event)
        ? within(time + timeAt(event) - timeAt(down), event.ctrlKey || event.metaKey ? tick : step)
        : undefined;
    });
  };
  const onKeyDown = (event: KeyboardEvent): void => {
    const [across, up] = arrowSteps(event) ?? [0, 0];
    const moved = clamp(tidy((times[selected] ?? 0) + step * (across + up)), 0, latestKeyTime);
    if (across + up !== 0) return nudge(event, file.editingAt<number>(['keys', selected, 'time']), moved);
    const order = inOrder(file.value.peek());
    const place = {
      PageUp: order.indexOf(selected) - 1,
      PageDown: order.indexOf(selected) + 1,
      Home: 0,
      End: order.length - 1,
    }[event.key];
    if (event.ctrlKey || event.metaKey || event.altKey) return;
    if (place !== undefined) transport.select(order[place] ?? selected);
    else if (event.key === 'Enter') model.addKey();
    else if (event.key === 'Delete' || event.key === 'Backspace') model.deleteKey();
    else return;
    event.preventDefault();
  };
  return (
    <div class="key-timeline" ref={holder}>
      <div class="played" style={{ width: placeOf(Math.max(...times)).left }} />
      <Ruler model={model} timeAt={timeAt} step={step} placeOf={placeOf}>
        {Array.from({ length: Math.floor((0.97 * span) / tick) + 1 }, (_, index) => (
          <span class="tick" style={placeOf(index * tick)} aria-hidden="true">
            {formatNumber(tidy(index * tick))} s
          </span>
        ))}
      </Ruler>
      <div
        class="key-lane"
        role="group"
        aria-label="Keys"
        title="Double-click to add a copy of the selected key"
        onKeyDown={onKeyDown}
        onDblClick={(event) => event.target === event.currentTarget && model.addKey(within(timeAt(event)))}
      >
        {times.map((time, index) => (
          <div
            class={index === selected ? 'profile-key selected' : 'profile-key'}
            style={placeOf(time)}
            role="slider"
            tabIndex={index === selected ? 0 : -1}
            title={`Key ${index + 1} at ${formatNumber(time)} s`}
            aria-label={`Key ${index + 1}`}
            aria-description={instructions}
            aria-current={index === selected}
            aria-valuenow={time}
            aria-valuemin={0}
            aria-valuemax={latestKeyTime}
            aria-valuetext={`${formatNumber(time)} s`}
            onPointerDown={(down) => dragKey(down, index, time)}
          >
            {index + 1}
          </div>
        ))}
      </div>
    </div>
  );
}

interface RulerProps {
  model: ProfileModel;
  step: number;
  timeAt(event: MouseEvent): number;
  placeOf(time: number): { left: string };
  children: JSX.Element[];
}

function Ruler({ model: { file, transport }, step, timeAt, placeOf, children }: RulerProps): JSX.Element {
  const time = useSame('', () => transport.state.value.time);
  const duration = useSame('', () => profileDuration(file.value.value));
  const scrub = (to: number): void => {
    transport.run('pauseProfile');
    transport.run('setProfileTime', to);
  };
  const onPointerDown = (down: PointerEvent): void => {
    if (down.button !== 0) return;
    const wasStopped = transport.mode.peek() === 'stopped';
    const move = (event: PointerEvent): void => scrub(roundTo(timeAt(event), step / 10));
    drag(down, { move, finish: () => {}, cancel: () => (wasStopped ? transport.run('stopProfile') : scrub(time)) });
    move(down);
  };
  const onKeyDown = (event: KeyboardEvent): void => {
    const steps = arrowSteps(event);
    const to = steps ? tidy(time + step * (steps[0] + steps[1])) : { Home: 0, End: duration }[event.key];
    if (to !== undefined) scrub(to);
    else if (event.key === ' ')
      transport.run(['forward', 'reverse'].includes(transport.mode.peek()) ? 'pauseProfile' : 'playProfile');
    else return;
    event.preventDefault();
  };
  return (
    <div
      class="scrub-bar"
      role="slider"
      tabIndex={0}
      aria-label="Playhead"
      aria-description="Space plays and pauses."
      aria-valuenow={roundTo(time, step / 10)}
      aria-valuemin={0}
      aria-valuemax={duration}
      onPointerDown={onPointerDown}
      onKeyDown={onKeyDown}
    >
      {children}
      <div class="needle" style={placeOf(time)} />
    </div>
  );
}
