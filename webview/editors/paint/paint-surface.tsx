import { signal, useSignal, type ReadonlySignal } from '@preact/signals';
import type { ComponentChildren, JSX } from 'preact';
import { useRef } from 'preact/hooks';
import type { Vec2 } from '../../../schemas/field';
import { clamp } from '../../../schemas/math';
import type { Point } from '../../../schemas/paint/strokes';
import { arrowSteps, beginInteraction, drag, finishInteraction, shareOf } from '../../controls/interaction';
import { usesPressure } from './brush';
import { StrokePath } from './stroke-path';
import { startStroke, type Painting, type Stroking } from './stroking';

/** Where the brush is, in the coordinates of a stroke. */
export const brushAt = signal<Vec2 | undefined>(undefined);

interface SurfaceProps<Value> {
  label: string;
  /** Absent where nothing can be painted. */
  painting?: Painting<Value>;
  /** The radius is a share of the side. */
  tip: ReadonlySignal<{ radius: number; isHard: boolean; isEraser: boolean }>;
  /** Whether a stroke's y runs from the top down. */
  isDownward?: boolean;
  /** The picture. */
  children: ComponentChildren;
}

const keyStep = 0.01;
const penEraser = 5;
const instructions =
  'Arrow keys move the brush, further with Shift. Enter or Space puts it down and lifts it. Escape cancels the stroke.';

/** A square that takes strokes from a mouse, a pen, a finger or the keyboard, and shows the brush. */
export function PaintSurface<Value>({ label, painting, tip, isDownward, children }: SurfaceProps<Value>): JSX.Element {
  const typed = useRef<{ stroking: Stroking; over: AbortSignal } | undefined>(undefined);
  const isShifted = useSignal(false);
  const announcement = useSignal('');
  const active = painting?.file.isLocked.value ? undefined : painting;

  const sampleOf = (box: DOMRect, event: PointerEvent): Point => {
    const [x, y] = shareOf(box, event);
    return [x, isDownward ? 1 - y : y, event.pointerType === 'pen' && usesPressure().peek() ? event.pressure : 1];
  };
  const hover = (event: PointerEvent): void => {
    // A stroke that is being typed has the brush.
    if (typed.current?.over.aborted === false) return;
    const [x, y] = sampleOf((event.currentTarget as Element).getBoundingClientRect(), event);
    brushAt.value = [x, y];
    if (event.buttons === 0) isShifted.value = event.shiftKey;
  };
  const onPointerDown = (down: PointerEvent): void => {
    if (!active || !down.isPrimary || (down.button !== 0 && down.button !== penEraser)) return;
    const box = (down.currentTarget as Element).getBoundingClientRect();
    const path = new StrokePath(tip.peek().radius, 1.5 / box.width);
    const stroking = startStroke(active, path, down.shiftKey || down.button === penEraser);
    const move = (event: PointerEvent): void => {
      const merged = event.getCoalescedEvents();
      const samples = (merged.length > 0 ? merged : [event]).map((sample) => sampleOf(box, sample));
      stroking.extend(samples, event.ctrlKey || event.metaKey);
    };
    drag(down, { ...stroking, move });
    move(down);
  };
  const onKeyDown = (event: KeyboardEvent): void => {
    const steps = arrowSteps(event);
    const isPress = (event.key === 'Enter' || event.key === ' ') && !event.ctrlKey && !event.metaKey && !event.altKey;
    if (!steps && !isPress) return;
    event.preventDefault();
    const [x, y] = brushAt.peek() ?? [0.5, 0.5];
    const [across, up] = steps ?? [0, 0];
    const at: Vec2 = [clamp(x + keyStep * across, 0, 1), clamp(y + keyStep * (isDownward ? -up : up), 0, 1)];
    brushAt.value = at;
    const stroking = typed.current?.over.aborted === false ? typed.current.stroking : undefined;
    if (steps) return stroking?.extend([at]);
    if (event.repeat || !active) return;
    if (stroking) return finishInteraction();
    const started = startStroke(active, new StrokePath(tip.peek().radius, keyStep / 2), event.shiftKey);
    typed.current = { stroking: started, over: beginInteraction(started) };
    typed.current.over.addEventListener('abort', () => (announcement.value = 'Brush up'));
    announcement.value = 'Brush down';
    started.extend([at]);
  };
  return (
    <div
      class={active ? 'surface paintable' : 'surface'}
      role="application"
      tabIndex={0}
      aria-roledescription="canvas"
      aria-label={label}
      aria-description={active ? instructions : undefined}
      onPointerDown={onPointerDown}
      onPointerMove={hover}
      onPointerLeave={() => typed.current?.over.aborted === false || (brushAt.value = undefined)}
      onKeyDown={onKeyDown}
      onFocus={({ currentTarget }) => currentTarget.matches(':focus-visible') && (brushAt.value ??= [0.5, 0.5])}
      onBlur={({ currentTarget }) => {
        if (typed.current?.over.aborted === false) finishInteraction();
        if (!currentTarget.matches(':hover')) brushAt.value = undefined;
      }}
    >
      {children}
      {active && <BrushCursor tip={tip} isDownward={isDownward} isShifted={isShifted} />}
      <span class="unseen" role="status">
        {announcement}
      </span>
    </div>
  );
}

type CursorProps = Pick<SurfaceProps<unknown>, 'tip' | 'isDownward'> & { isShifted: ReadonlySignal<boolean> };

/** The reach of the brush, and inside it the part that paints in full. */
function BrushCursor({ tip, isDownward, isShifted }: CursorProps): JSX.Element | null {
  if (!brushAt.value) return null;
  const [x, y] = brushAt.value;
  const { radius, isHard, isEraser } = tip.value;
  return (
    <div
      class={`brush-cursor${isHard && !isShifted.value ? '' : ' soft'}${isEraser || isShifted.value ? ' eraser' : ''}`}
      style={{ left: `${100 * x}%`, top: `${100 * (isDownward ? y : 1 - y)}%`, width: `${200 * radius}%` }}
    />
  );
}
