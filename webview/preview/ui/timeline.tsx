/** The timeline. A native slider lies unseen over the drawing, for the keyboard and for screen readers. */
import { useComputed, useSignal, useSignalEffect } from '@preact/signals';
import type { JSX } from 'preact';
import { useEffect, useLayoutEffect, useMemo, useRef } from 'preact/hooks';
import { clamp } from '../../../schemas/math';
import type { PreviewProps } from '../storm-view';
import { TimelineModel } from '../timeline-model';
import { formatTime } from './format';
import './timeline.css';
import { TimelineLanes } from './timeline-lanes';

export const timelineHelp = [
  ['Step', 'Arrows; Shift: 1 s'],
  ['Step one frame', 'Comma, period'],
  ['Go to a mark', 'Page Up, Page Down'],
  ['Zoom', 'Wheel, or + and −; 0: all'],
  ['Remove a command', 'Delete, on its mark'],
] as const;

const snapPixels = 5;
/** An edit reaches the picture first, and the marks once edits pause for this long or the timeline is used. */
const marksLagMs = 150;
const steps: Record<string, number> = {
  ArrowLeft: -0.1,
  ArrowDown: -0.1,
  ArrowRight: 0.1,
  ArrowUp: 0.1,
  ',': -1 / 60,
  '.': 1 / 60,
};
const zooms: Record<string, number> = { '+': 0.5, '=': 0.5, '-': 2 };

type Props = PreviewProps & { timeline: TimelineModel };

function describe(stops: ReturnType<TimelineModel['stopsNear']>, hasSeveralStorms: boolean): string {
  const texts = stops.map(({ id, text }) => (hasSeveralStorms ? `${id}: ${text}` : text));
  return [...new Set(texts)].slice(0, 4).join('; ');
}

function onKey({ model, link, timeline }: Props, event: KeyboardEvent): void {
  if (event.ctrlKey || event.metaKey || event.altKey) return;
  const { key } = event;
  const time = model.time.value;
  const [step, zoom] = [steps[key], zooms[key]];
  if (step) model.seek(time + step * (event.shiftKey ? 10 : 1));
  else if (zoom) timeline.zoom(zoom, time);
  else if (key === '0') timeline.showWhole();
  else if (key === 'Home') model.seek(0);
  else if (key === 'PageDown' || key === 'PageUp') model.seek(timeline.stopBeyond(key === 'PageDown' ? 1 : -1));
  else if (key === 'Delete' || key === 'Backspace') link.post({ type: 'clearCues', time });
  else if (key === ' ') model.togglePlay();
  else return;
  event.preventDefault();
}

function Playhead(props: Props): JSX.Element {
  const { model, timeline } = props;
  const { start, length } = timeline.stretch.value;
  // A step is about a pixel.
  const time = useComputed(() => model.timeInSteps(Math.min(timeline.stretch.value.length / 600, 1))).value;
  const here = model.isPlaying.value ? '' : describe(timeline.stopsNear(time, 1e-6), timeline.lanes.value.length > 1);
  return (
    <>
      <input
        type="range"
        aria-label="Time"
        aria-valuetext={here ? `${formatTime(time)}, ${here}` : formatTime(time)}
        aria-description="Page Up and Page Down go to the cues, flashes and strikes."
        min={start}
        max={start + length}
        step="any"
        value={time}
        onInput={(event) => model.seek(event.currentTarget.valueAsNumber)}
        onKeyDown={(event) => onKey(props, event)}
      />
      <div class="playhead" style={{ left: `${100 * clamp((time - start) / length, 0, 1)}%` }} />
    </>
  );
}

export function Timeline(props: PreviewProps): JSX.Element {
  const { model } = props;
  const marked = useSignal(model.loaded.peek());
  const catchUp = (): void => {
    marked.value = model.loaded.peek();
  };
  useSignalEffect(() => {
    const timer = setTimeout(catchUp, model.loaded.value && marked.peek() ? marksLagMs : 0);
    return () => clearTimeout(timer);
  });
  const timeline = useMemo(() => new TimelineModel(model, marked), [model]);
  useEffect(() => timeline.dispose, [timeline]);
  const area = useRef<HTMLDivElement>(null);
  const width = useSignal(0);
  useLayoutEffect(() => {
    const observer = new ResizeObserver(([entry]) => (width.value = entry?.contentRect.width ?? 0));
    if (area.current) observer.observe(area.current);
    return () => observer.disconnect();
  }, []);

  /** The time under the pointer, drawn to a mark that is close by. */
  const pointAt = ({ clientX, altKey }: MouseEvent): { share: number; time: number; text: string } => {
    const { start, length } = timeline.stretch.value;
    const share = clamp((clientX - (area.current?.getBoundingClientRect().left ?? 0)) / width.value, 0, 1);
    const stops = altKey ? [] : timeline.stopsNear(start + share * length, (snapPixels * length) / width.value);
    return {
      share,
      time: stops[0]?.time ?? start + share * length,
      text: describe(stops, timeline.lanes.value.length > 1),
    };
  };
  const pointed = useSignal<ReturnType<typeof pointAt> | undefined>(undefined);
  const onPointer = (event: PointerEvent): void => {
    if (event.type === 'pointerdown' && event.button === 0) {
      event.preventDefault();
      area.current?.setPointerCapture(event.pointerId);
      area.current?.querySelector('input')?.focus();
      model.isScrubbing.value = true;
    }
    pointed.value = pointAt(event);
    if (model.isScrubbing.value) model.seek(pointed.value.time);
  };
  const drawing = useComputed(
    () =>
      width.value > 0 && <TimelineLanes lanes={timeline.lanes.value} {...timeline.stretch.value} width={width.value} />,
  );
  const tip = useComputed(() => {
    const { share, time, text } = pointed.value ?? {};
    if (share === undefined || time === undefined) return null;
    return (
      <div class="tip" aria-hidden="true" style={{ left: `${100 * share}%`, translate: `${-100 * share}%` }}>
        <span class="aside">{formatTime(time)}</span> {text}
      </div>
    );
  });
  return (
    <div
      class="timeline"
      ref={area}
      onKeyDownCapture={catchUp}
      onPointerDownCapture={catchUp}
      onPointerDown={onPointer}
      onPointerMove={onPointer}
      onPointerLeave={() => (pointed.value = undefined)}
      onLostPointerCapture={() => (model.isScrubbing.value = false)}
      onDblClick={() => timeline.showWhole()}
      onWheel={(event) => {
        event.preventDefault();
        timeline.zoom(Math.exp(event.deltaY * 0.002), pointAt(event).time);
      }}
    >
      {drawing}
      <Playhead {...props} timeline={timeline} />
      {tip}
    </div>
  );
}
