import { useSignal } from '@preact/signals';
import type { JSX } from 'preact';
import { useId, useRef } from 'preact/hooks';
import { evaluateCurve, interpolations, type Curve } from '../../../schemas/curve';
import type { Vec2 } from '../../../schemas/field';
import { limits } from '../../../schemas/limits';
import { clamp } from '../../../schemas/math';
import { arrowSteps, drag, dragValue, leavingSlack, nudge } from '../interaction';
import { formatNumber, roundTo } from '../number-scale';
import { useSize } from '../size';
import type { CurveActions, CurveEditorProps } from './curve-editor';
import { addKey, curvePath, curveStep, moveKeys } from './curve-edits';

const margin = { left: 36, right: 12, top: 12, bottom: 22 };
const reachPixels = 9;
const snapStep = 0.05;
const instructions =
  'Arrow keys move the key. Page Up and Page Down choose another. Enter adds one and Delete removes it. ' +
  '1, 2 and 3 make it linear, smooth or a step.';

export function CurvePlot(props: CurveEditorProps & { actions: CurveActions }): JSX.Element {
  const { label, value: curve, editing, actions, cursor, guides = [], marks = [], ends = ['0', '1'] } = props;
  const { selected } = actions;
  const upward = (y: number): number => (props.isFlipped ? 1 - y : y);
  const holder = useRef<HTMLDivElement>(null);
  const size = useSize(holder).value;
  const width = Math.max(size.width - margin.left - margin.right, 1);
  const height = Math.max(size.height - margin.top - margin.bottom, 1);
  const marquee = useSignal<[Vec2, Vec2] | undefined>(undefined);
  const id = useId();

  const pointOf = ({ clientX, clientY }: MouseEvent): Vec2 => {
    const { left = 0, top = 0 } = holder.current?.getBoundingClientRect() ?? {};
    return [(clientX - left - margin.left) / width, upward(1 - (clientY - top - margin.top) / height)];
  };
  const pixelsBetween = (a: Vec2, [x, y]: Vec2): number => Math.hypot((a[0] - x) * width, (a[1] - y) * height);
  const keyAt = (point: Vec2): number | undefined => {
    const distances = curve.map(([x, y]) => pixelsBetween(point, [x, y]));
    const nearest = Math.min(...distances);
    return nearest <= reachPixels ? distances.indexOf(nearest) : undefined;
  };

  const dragKeys = (down: PointerEvent, start: Curve, moving: number[], held: number): void => {
    const from = pointOf(down);
    const [x = 0, y = 0] = start[held] ?? [];
    const isDrag = leavingSlack(down);
    dragValue(down, editing, (event) => {
      const to = pointOf(event);
      if (!isDrag(event)) return start === curve ? undefined : start;
      const step = event.ctrlKey || event.metaKey ? snapStep : curveStep;
      const [dx, dy] = [roundTo(x + to[0] - from[0], step) - x, roundTo(y + to[1] - from[1], step) - y];
      const isLevel = Math.abs(dx * width) > Math.abs(dy * height);
      const moved = moveKeys(start, moving, event.shiftKey && !isLevel ? 0 : dx, event.shiftKey && isLevel ? 0 : dy);
      if (cursor) cursor.value = moved[held]?.[0];
      return moved;
    });
  };
  const dragMarquee = (down: PointerEvent, kept: number[]): void => {
    const from = pointOf(down);
    const hide = (): void => void (marquee.value = undefined);
    const move = (event: PointerEvent): void => {
      const to = pointOf(event);
      const isInside = ([x, y]: Curve[number]): boolean =>
        (x - from[0]) * (x - to[0]) <= 0 && (y - from[1]) * (y - to[1]) <= 0;
      marquee.value = [from, to];
      actions.select(curve.flatMap((key, index) => (isInside(key) || kept.includes(index) ? index : [])));
    };
    drag(down, { move, finish: hide, cancel: hide });
  };
  const onPointerDown = (down: PointerEvent): void => {
    const point = pointOf(down);
    const index = keyAt(point);
    if (down.button === 1) {
      // The middle button would also start scrolling.
      down.preventDefault();
      return actions.add(...point);
    }
    if (down.button !== 0) return;
    const extending = down.shiftKey ? selected : [];
    if (index !== undefined) {
      const moving = selected.includes(index) ? selected : [...extending, index];
      actions.select(moving);
      return dragKeys(down, curve, moving, index);
    }
    const isOnCurve = pixelsBetween(point, [clamp(point[0], 0, 1), evaluateCurve(curve, point[0])]) <= reachPixels / 2;
    if (!isOnCurve || editing.isLocked || curve.length >= limits.curveKeys) return dragMarquee(down, extending);
    const added = addKey(curve, point[0]);
    actions.select([added.index]);
    dragKeys(down, added.curve, [added.index], added.index);
  };
  const onKeyDown = (event: KeyboardEvent): void => {
    const steps = arrowSteps(event);
    if (steps)
      return nudge(event, editing, moveKeys(curve, selected, steps[0] / 100, (upward(steps[1]) - upward(0)) / 100));
    const choose = (index: number) => () => actions.select([clamp(index, 0, curve.length - 1)]);
    const commands: Record<string, () => void> =
      event.ctrlKey || event.metaKey
        ? { a: () => actions.select([...curve.keys()]) }
        : {
            PageUp: choose((selected[0] ?? 1) - 1),
            PageDown: choose((selected.at(-1) ?? -1) + 1),
            Home: choose(0),
            End: choose(Infinity),
            Enter: () => actions.add(),
            Delete: actions.remove,
            Backspace: actions.remove,
            ...Object.fromEntries(interpolations.map((name, at) => [at + 1, () => actions.interpolate(name)])),
          };
    const command = event.altKey ? undefined : commands[event.key];
    if (!command) return;
    event.preventDefault();
    event.stopPropagation();
    command();
  };

  const [across, up] = [(x: number): number => x * width, (y: number): number => (1 - upward(y)) * height];
  const ticks = (pixels: number): number[] => (pixels > 130 ? [0, 0.25, 0.5, 0.75, 1] : [0, 0.5, 1]);
  const path = curvePath(curve, width, height);
  const [corner, opposite] = marquee.value ?? [];
  return (
    <div
      ref={holder}
      class="curve-plot"
      role="listbox"
      tabIndex={0}
      aria-label={`${label} keys`}
      aria-description={instructions}
      aria-multiselectable="true"
      aria-activedescendant={selected.length > 0 ? `${id}-${selected[0]}` : undefined}
      onPointerDown={onPointerDown}
      onPointerMove={(event) => cursor && !event.buttons && (cursor.value = clamp(pointOf(event)[0], 0, 1))}
      onPointerLeave={() => cursor && (cursor.value = undefined)}
      onDblClick={(event) => keyAt(pointOf(event)) === undefined && actions.add(...pointOf(event))}
      onKeyDown={onKeyDown}
    >
      {props.underlay && (
        <div
          class="underlay"
          style={{ left: `${margin.left}px`, top: `${margin.top}px`, width: `${width}px`, height: `${height}px` }}
        >
          {props.underlay}
        </div>
      )}
      <svg role="presentation" visibility={size.width > 0 ? 'visible' : 'hidden'}>
        <g transform={`translate(${margin.left} ${margin.top})`}>
          <g aria-hidden="true">
            <rect class="paper" width={width} height={height} />
            {ticks(height).map((y) => (
              <>
                <path class="grid" d={`M0 ${up(y)}H${width}`} />
                <text x={-8} y={up(y) + 3} text-anchor="end">
                  {y}
                </text>
              </>
            ))}
            {ticks(width / 2).map((x) => (
              <>
                <path class="grid" d={`M${across(x)} 0V${height}`} />
                <text x={across(x)} y={height + 15} text-anchor={x === 0 ? 'start' : x === 1 ? 'end' : 'middle'}>
                  {ends[x] ?? x}
                </text>
              </>
            ))}
            {marks.map(({ x, text }) => (
              <>
                <path class="mark" d={`M${across(x)} 0V${height}`} />
                <text x={across(x) + 4} y={height - 5}>
                  {text}
                </text>
              </>
            ))}
            <g transform={props.isFlipped ? `matrix(1 0 0 -1 0 ${height})` : undefined}>
              {guides.map((guide) => (
                <path class="guide" d={curvePath(guide, width, height)} />
              ))}
              <path class="area" d={`${path}V${height}H0Z`} />
              <path class="line" d={path} />
              <path class="reach" d={path} />
            </g>
            {corner && opposite && (
              <path
                class="marquee"
                d={`M${across(corner[0])} ${up(corner[1])}H${across(opposite[0])}V${up(opposite[1])}H${across(corner[0])}Z`}
              />
            )}
          </g>
          {curve.map(([x, y, interpolation], index) => (
            <circle
              id={`${id}-${index}`}
              class="key"
              role="option"
              aria-selected={selected.includes(index)}
              aria-label={`Key ${index + 1}: x ${formatNumber(x)}, y ${formatNumber(y)}, ${interpolation}`}
              cx={across(x)}
              cy={up(y)}
              r={4.5}
            />
          ))}
        </g>
      </svg>
    </div>
  );
}
