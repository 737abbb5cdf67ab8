/** The scene from above at time 0, with handles that place its storms, cameras and clouds. */
import { signal } from '@preact/signals';
import type { JSX } from 'preact';
import { useCallback, useLayoutEffect, useRef } from 'preact/hooks';
import type { Intent } from '../../../schemas/edit/intent';
import type { Vec2 } from '../../../schemas/field';
import type { Scene } from '../../../schemas/scene';
import { Drawing } from '../../controls/drawing';
import { editingSignal } from '../../controls/editing';
import { arrowSteps, dragValue, leavingSlack, nudge } from '../../controls/interaction';
import { useSize, type Size } from '../../controls/size';
import { IconButton } from '../../controls/toolkit';
import { isWithin } from '../form/field-state';
import { formatDistance } from '../form/labels';
import { openItem, reveal } from '../form/list-section';
import type { EditorDocument } from '../shell/editor-document';
import { viewState } from '../shell/view-state';
import { placedCloudAt } from './map-clouds';
import { drawMap } from './map-drawing';
import { handlesOf, instancesPath, moveHandle, type MapHandle } from './map-handles';
import { fitted, panned, pixelOf, placeOf, roundStep, zoomed, type MapView } from './map-view';
import './scene.css';

/** Null until the map has been fitted to the scene. */
export const mapView = viewState<MapView | null>('map', null);
const mapSize = signal<Size>({ width: 600, height: 300 });
/** So that a handle at its owner's place, such as the arrow of a storm that stands still, can be taken hold of. */
const leastReachPixels = 24;

export function MapTools({ file }: { file: EditorDocument<Scene> }): JSX.Element {
  const fit = (): void => void (mapView.value = fitted(file.value.peek(), mapSize.peek()));
  return <IconButton icon="screen-full" label="Fit the map to the scene" onClick={fit} />;
}

export function SceneMap({ file }: { file: EditorDocument<Scene> }): JSX.Element {
  const element = useRef<HTMLDivElement>(null);
  const size = useSize(element).value;
  useLayoutEffect(() => {
    if (size.width === 0) return;
    mapSize.value = size;
    mapView.value ??= fitted(file.value.peek(), size);
  }, [size]);
  const draw = useCallback((context: CanvasRenderingContext2D, room: Size) => {
    if (mapView.value) drawMap(context, room, mapView.value, file.value.value, openItem(['cameras']).value);
  }, []);

  const view = mapView.value;
  const placeUnder = (shown: MapView, { clientX, clientY }: MouseEvent): Vec2 => {
    const { left = 0, top = 0 } = element.current?.getBoundingClientRect() ?? {};
    return placeOf(shown, size, [clientX - left, clientY - top]);
  };
  /** A click on a placed cloud opens it, which gives it a handle. */
  const pan = (down: PointerEvent): void => {
    if (!view) return;
    const isDrag = leavingSlack(down);
    dragValue(
      down,
      editingSignal(mapView),
      (event) =>
        isDrag(event) ? panned(view, [event.clientX - down.clientX, event.clientY - down.clientY]) : undefined,
      () => {
        const index = placedCloudAt(file.value.peek(), view, placeUnder(view, down));
        if (index >= 0) reveal([...instancesPath, index]);
      },
    );
  };
  const onWheel = (event: WheelEvent): void => {
    event.preventDefault();
    if (view) mapView.value = zoomed(view, 1.002 ** event.deltaY, placeUnder(view, event));
  };
  const onKeyDown = (event: KeyboardEvent): void => {
    const steps = arrowSteps(event);
    const factor = event.ctrlKey || event.metaKey ? undefined : { '+': 0.8, '=': 0.8, '-': 1.25 }[event.key];
    if (view && steps) nudge(event, editingSignal(mapView), panned(view, [-20 * steps[0], 20 * steps[1]]));
    else if (view && factor) mapView.value = zoomed(view, factor);
  };
  return (
    <div ref={element} class="scene-map" role="tabpanel" aria-label="Map" onWheel={onWheel} onKeyDown={onKeyDown}>
      <Drawing
        label="Map of the scene, north up. Arrow keys pan, plus and minus zoom."
        draw={draw}
        tabIndex={0}
        onPointerDown={pan}
      />
      {view && size.width > 0 && <Handles file={file} view={view} size={size} />}
    </div>
  );
}

/** Every storm and camera has its own handle. The one that is open in the form has its further ones too. */
function Handles({ file, view, size }: { file: EditorDocument<Scene>; view: MapView; size: Size }): JSX.Element {
  const scene = file.value.value;
  const editing = file.editing((intent: Intent) => intent);
  const step = roundStep(view.metresPerPixel);
  const isOpen = ({ shape, path }: MapHandle): boolean =>
    shape === 'cloud' || openItem(path.slice(0, 1)).value === path[1];
  const all = handlesOf(scene, openItem(instancesPath).value);
  // A camera often looks straight at a storm, so its target is a ring around that handle, and under it.
  const shown = all
    .filter((handle) => isOpen(handle) || (handle.path.length === 3 && !handle.from))
    .sort((a, b) => Number(b.shape === 'target') - Number(a.shape === 'target'));

  const screenOf = ({ place, from }: MapHandle): Vec2 => {
    const [x, y] = pixelOf(view, size, place);
    const isAtOwner = from && place[0] === from[0] && place[1] === from[1];
    return isAtOwner ? [x + leastReachPixels, y] : [x, y];
  };
  /** With Shift, a camera takes its target along. */
  const movedBy = (handle: MapHandle, [right, down]: Vec2, isWhole: boolean): Intent => {
    const isTarget = (other: MapHandle): boolean =>
      other.shape === 'target' &&
      other.path.length === handle.path.length &&
      isWithin(other.path, handle.path.slice(0, -1));
    return [handle, ...(isWhole && handle.shape === 'camera' ? all.filter(isTarget) : [])].map((each) => {
      const [x, y] = screenOf(each);
      return moveHandle(scene, each, placeOf(view, size, [x + right, y + down]), step);
    });
  };
  const onPointerDown = (down: PointerEvent, handle: MapHandle): void => {
    reveal(handle.path.slice(0, -1));
    const isDrag = leavingSlack(down);
    dragValue(down, editing, (event) =>
      isDrag(event)
        ? movedBy(handle, [event.clientX - down.clientX, event.clientY - down.clientY], event.shiftKey)
        : undefined,
    );
  };
  const onKeyDown = (event: KeyboardEvent, handle: MapHandle): void => {
    const steps = arrowSteps(event);
    const pixels = (2 * step) / view.metresPerPixel;
    if (steps) nudge(event, editing, movedBy(handle, [pixels * steps[0], -pixels * steps[1]], false));
  };
  return (
    <svg role="group" aria-label="Storms and cameras">
      {all
        .filter((handle) => handle.from && (isOpen(handle) || handle.shape === 'arrow'))
        .map((handle) => (
          <path
            class={`lead ${handle.shape}`}
            d={`M${pixelOf(view, size, handle.from ?? handle.place)}L${isOpen(handle) ? screenOf(handle) : pixelOf(view, size, handle.place)}`}
          />
        ))}
      {shown.map((handle) => (
        <g
          key={handle.path.join()}
          class={`pin ${handle.shape}${isOpen(handle) ? ' open' : ''}`}
          transform={`translate(${screenOf(handle)})`}
          role="button"
          tabindex={0}
          aria-roledescription="handle, moved with the arrow keys"
          aria-label={handle.label}
          aria-description={`${formatDistance(handle.place[0])} east, ${formatDistance(handle.place[1])} north`}
          onPointerDown={(down) => onPointerDown(down, handle)}
          onFocus={() => reveal(handle.path.slice(0, -1))}
          onKeyDown={(event) => onKeyDown(event, handle)}
        >
          <circle class="reach" r={handle.shape === 'target' ? 17 : 9} />
          <path d={shapes[handle.shape]} transform={`rotate(${headingOf(handle)})`} />
          {!handle.from && <text y={handle.shape === 'storm' ? -20 : -12}>{handle.label}</text>}
        </g>
      ))}
    </svg>
  );
}

const shapes: Record<MapHandle['shape'], string> = {
  storm: 'M-6 0a6 6 0 1 0 12 0a6 6 0 1 0 -12 0',
  cloud: 'M-5 4a3.2 3.2 0 0 1 0 -6.4a4.6 4.6 0 0 1 9 -0.8a3.7 3.7 0 0 1 1 7.2Z',
  arrow: 'M6 0L-5 5V-5Z',
  camera: 'M-5 -5H5V5H-5Z',
  target: 'M-12 0a12 12 0 1 0 24 0a12 12 0 1 0 -24 0M-16 0h8M8 0h8M0 -16v8M0 8v8',
};

function headingOf({ shape, place, from = place }: MapHandle): number {
  return shape === 'arrow' ? (Math.atan2(from[1] - place[1], place[0] - from[0]) * 180) / Math.PI : 0;
}
