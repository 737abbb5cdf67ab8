/** Draws rings and ellipsoids over the picture, and lets pointer and keyboard move them. */
import type { JSX, SVGAttributes } from 'preact';
import { useEffect, useMemo, useRef } from 'preact/hooks';
import { steered } from '../../../engine/runtime/steering';
import { basisAlong, subtract } from '../../../engine/runtime/vector';
import type { Vec2, Vec3 } from '../../../schemas/field';
import type { Gestures } from '../live-storm';
import type { PreviewProps } from '../storm-view';
import { ellipsoidGizmos, ringGizmos, type EllipsoidName, type Handle } from './gizmos';
import { HandleGesture } from './handle-gesture';
import { grab, nudged, outlineSteps } from './handle-moves';
import './handles.css';
import { projectionOf, type Project } from './projection';

interface OverlayProps extends PreviewProps {
  ellipsoid?: EllipsoidName;
  edit?: Gestures;
}

function pathOf(project: Project, placeAt: (turns: number) => Vec3): string {
  const pixels = Array.from({ length: outlineSteps + 1 }, (_, step) => project(placeAt(step / outlineSteps)));
  return pixels
    .map((pixel, step) =>
      pixel ? `${pixels[step - 1] ? 'L' : 'M'}${pixel.map((part) => part.toFixed(1)).join(' ')}` : '',
    )
    .join('');
}

function valueText({ value, axis }: Handle): string {
  return axis === undefined ? `east ${value[0]}, north ${value[1]}, height ${value[2]}` : `${value[axis]}`;
}

export function HandleOverlay({ model, session, ellipsoid, edit }: OverlayProps): JSX.Element | null {
  const gesture = useMemo(() => new HandleGesture(), []);
  gesture.edit = edit;
  const drag = useRef<((pixel: Vec2) => void) | undefined>(undefined);
  const scene = model.loaded.value?.scene;
  const [storm] = scene?.storms ?? [];
  const held = gesture.held.value;
  useEffect(() => gesture.notice(storm?.preset), [storm?.preset, held]);
  const showsRings = model.view.value === 'rings';
  useEffect(() => () => gesture.cancel(), [showsRings, ellipsoid, !edit]);
  if (!showsRings && !ellipsoid) return null;

  const [camera, space] = [model.viewpoint.value?.camera, model.space.value];
  if (!scene || !storm || !camera || !space || !session.painted.value) return null;
  const size = { width: space.width / devicePixelRatio, height: space.height / devicePixelRatio };
  const project = projectionOf(camera, size);
  const preset = gesture.shownOf(steered(storm.preset));
  const frame = { position: storm.position, radius: preset.shape.radius, layer: scene.layer };
  const viewing = { preset, frame, ...basisAlong(subtract(camera.target, camera.position)) };
  const gizmos = [
    ...(showsRings ? [ringGizmos(viewing)] : []),
    ...(ellipsoid ? [ellipsoidGizmos(viewing, ellipsoid)] : []),
  ];

  const pixelOf = ({ clientX, clientY }: PointerEvent): Vec2 => {
    const { left, top } = session.canvas.getBoundingClientRect();
    return [clientX - left, clientY - top];
  };
  const endDrag = (end: 'commit' | 'cancel'): void => {
    drag.current = undefined;
    gesture[end]();
  };
  const handlersOf = (handle: Handle): SVGAttributes<SVGGElement> => ({
    onPointerDown(event) {
      if (event.button !== 0) return;
      event.preventDefault();
      event.currentTarget.setPointerCapture(event.pointerId);
      event.currentTarget.focus();
      const valueAt = grab(handle, project, pixelOf(event), event.target instanceof SVGPathElement);
      drag.current = (pixel) => gesture.move(handle, valueAt(pixel));
    },
    onPointerMove: (event) => drag.current?.(pixelOf(event)),
    onPointerCancel: () => endDrag('cancel'),
    onLostPointerCapture: () => endDrag('commit'),
    onKeyDown(event) {
      const value =
        event.ctrlKey || event.metaKey || event.altKey || drag.current
          ? undefined
          : nudged(handle, event.key, event.shiftKey);
      if (value) gesture.move(handle, value);
      else if (event.key === 'Escape' && (drag.current || held)) endDrag('cancel');
      else return;
      event.preventDefault();
    },
    onKeyUp: () => drag.current || gesture.commit(),
    onBlur: () => held?.label === handle.label && endDrag('commit'),
  });

  const handles = gizmos.flatMap((gizmo) => gizmo.handles);
  return (
    <svg
      class={`handles ${edit ? '' : 'locked'}`}
      role="group"
      aria-label="Handles"
      onWheel={(event) => session.canvas.onwheel?.(event)}
    >
      {gizmos.flatMap(({ outlines }) =>
        outlines.map((outline) => <path class="outline" d={pathOf(project, outline)} />),
      )}
      {handles.map((handle) => {
        const { label, value, axis = 0, ranges, isRing, tint } = handle;
        const [x, y] = project(handle.placeOf(value)) ?? [];
        const ring = isRing && pathOf(project, (turns) => handle.placeOf(value, turns));
        const isLeft = (x ?? 0) > size.width / 2;
        return (
          <g
            key={label}
            class={`handle ${tint} ${held?.label === label ? 'held' : ''}`}
            role="slider"
            tabindex={0}
            aria-label={label}
            aria-valuenow={value[axis]}
            aria-valuemin={ranges[axis]?.[0]}
            aria-valuemax={ranges[axis]?.[1]}
            aria-valuetext={valueText(handle)}
            aria-readonly={!edit}
            aria-description={
              handle.axis === undefined
                ? 'Arrows move it east, west, up and down. Page Up and Page Down move it north and south.'
                : undefined
            }
            {...handlersOf(handle)}
          >
            {ring && [<path class="reach" d={ring} />, <path class="line" d={ring} />]}
            {x !== undefined && y !== undefined && (
              <>
                <circle class="knob" cx={x} cy={y} r={tint === 'center' ? 5.5 : 4.5} />
                <text x={x + (isLeft ? 4 : -4)} y={y - 12} text-anchor={isLeft ? 'end' : 'start'}>
                  {label}: {valueText(handle)}
                </text>
              </>
            )}
          </g>
        );
      })}
    </svg>
  );
}
