/** Draws rings and ellipsoids over the picture, and lets pointer and keyboard move them. */
import type { JSX, TargetedPointerEvent } from 'preact';
import { steered } from '../../../engine/runtime/steering';
import { basisAlong, subtract } from '../../../engine/runtime/vector';
import type { Vec2, Vec3 } from '../../../schemas/field';
import type { Editing } from '../../controls/editing';
import { dragValue, leavingSlack, nudge } from '../../controls/interaction';
import type { Gestures, LiveStormProps } from '../live-storm';
import type { PreviewProps } from '../storm-view';
import { ellipsoidGizmos, ringGizmos, type EllipsoidName, type Handle } from './gizmos';
import { grab, intentOf, nudged, outlineSteps } from './handle-moves';
import './handles.css';
import { projectionOf, type Project } from './projection';

interface OverlayProps extends PreviewProps, Pick<LiveStormProps, 'edit'> {
  preset: NonNullable<LiveStormProps['preset']>;
  ellipsoid?: EllipsoidName;
}

interface HandleProps {
  handle: Handle;
  project: Project;
  canvas: HTMLCanvasElement;
  edit?: Gestures;
}

const centerHelp = 'Arrows move it east, west, up and down. Page Up and Page Down move it north and south.';

function pathOf(project: Project, placeAt: (turns: number) => Vec3): string {
  const pixels = Array.from({ length: outlineSteps + 1 }, (_, step) => project(placeAt(step / outlineSteps)));
  return pixels.map((pixel, step) => (pixel ? `${pixels[step - 1] ? 'L' : 'M'}${pixel.join(' ')}` : '')).join('');
}

function HandleView({ handle, project, canvas, edit }: HandleProps): JSX.Element {
  const { label, value, axis, ranges, isRing, tint } = handle;
  const editing: Editing<number[]> = {
    draft: (next) => edit?.preview(intentOf(handle, next)),
    commit: (next) => edit?.commit(intentOf(handle, next)),
    cancel: () => edit?.cancel(),
    isLocked: !edit,
  };
  const onPointerDown = (down: TargetedPointerEvent<SVGGElement>): void => {
    const { left, top } = canvas.getBoundingClientRect();
    const pixelOf = ({ clientX, clientY }: PointerEvent): Vec2 => [clientX - left, clientY - top];
    const valueAt = grab(handle, project, pixelOf(down), down.target instanceof SVGPathElement);
    const hasMoved = leavingSlack(down);
    dragValue(down, editing, (event) => (hasMoved(event) ? valueAt(pixelOf(event)) : undefined));
  };
  const onKeyDown = (event: KeyboardEvent): void => {
    const next = event.ctrlKey || event.metaKey || event.altKey ? undefined : nudged(handle, event.key, event.shiftKey);
    if (next) nudge(event, editing, next);
  };

  const [x, y] = project(handle.placeOf(value)) ?? [];
  const knob = axis === undefined ? 11 : 9;
  const ring = isRing && pathOf(project, (turns) => handle.placeOf(value, turns));
  const text = axis === undefined ? `east ${value[0]}, north ${value[1]}, height ${value[2]}` : `${value[axis]}`;
  return (
    <g
      class={`handle ${tint}`}
      role="slider"
      tabindex={0}
      aria-label={label}
      aria-valuenow={value[axis ?? 0]}
      aria-valuemin={ranges[axis ?? 0]?.[0]}
      aria-valuemax={ranges[axis ?? 0]?.[1]}
      aria-valuetext={text}
      aria-readonly={!edit}
      aria-description={axis === undefined ? centerHelp : undefined}
      onPointerDown={onPointerDown}
      onKeyDown={onKeyDown}
    >
      {ring && [<path class="reach" d={ring} />, <path class="line" d={ring} />]}
      {x !== undefined && y !== undefined && (
        <rect
          class="knob"
          x={x - knob / 2}
          y={y - knob / 2}
          width={knob}
          height={knob}
          rx={isRing || axis === undefined ? knob : 1}
        />
      )}
      <text x={10} y={20}>
        {label}: {text}
      </text>
    </g>
  );
}

export function HandleOverlay({ model, session, ellipsoid, preset: edited, edit }: OverlayProps): JSX.Element | null {
  const showsRings = model.view.value === 'rings';
  if (!showsRings && !ellipsoid) return null;
  const [scene, camera, space] = [model.loaded.value?.scene, model.camera.value, model.space.value];
  const [storm] = scene?.storms ?? [];
  if (!scene || !storm || !camera || !space || !session.painted.value) return null;

  const project = projectionOf(camera, {
    width: space.width / devicePixelRatio,
    height: space.height / devicePixelRatio,
  });
  // The editor's own copy may lack the flow map, which turns the way that the tower leans.
  const preset = steered({ ...edited.value, flow: storm.preset.flow });
  const frame = { position: storm.position, radius: preset.shape.radius, layer: scene.layer };
  const viewing = { preset, frame, ...basisAlong(subtract(camera.target, camera.position)) };
  const gizmos = [
    ...(showsRings ? [ringGizmos(viewing)] : []),
    ...(ellipsoid ? [ellipsoidGizmos(viewing, ellipsoid)] : []),
  ];
  const { canvas } = session;
  return (
    <svg
      class={`handles ${edit ? '' : 'locked'}`}
      role="group"
      aria-label="Handles"
      onWheel={(event) => canvas.onwheel?.(event)}
    >
      {gizmos
        .flatMap(({ outlines }) => outlines)
        .map((outline) => (
          <path class="outline" d={pathOf(project, outline)} />
        ))}
      {gizmos
        .flatMap(({ handles }) => handles)
        .map((handle) => (
          <HandleView key={handle.label} {...{ handle, project, canvas, edit }} />
        ))}
    </svg>
  );
}
