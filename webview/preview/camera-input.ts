/** Turns the mouse and the keys over the picture into camera moves. */
import { orbitCamera, type Camera } from '../../engine/runtime/camera';
import { flyCamera, panCamera, turnCamera, zoomCamera } from './camera-moves';

export interface CameraControls {
  move(change: (camera: Camera) => Camera): void;
  frame(): void;
  togglePlay(): void;
}

export const inputHelp = [
  ['Orbit', 'Drag, or arrows'],
  ['Pan', 'Shift + drag or arrows'],
  ['Zoom', 'Wheel, or + and −'],
  ['Look around', 'Right-drag, or Alt + drag'],
  ['Fly', 'W A S D, Q down, E up'],
  ['Fly faster', 'Shift'],
  ['Frame the storm', 'F'],
  ['Play or pause', 'Space'],
] as const;

/** A drag over the picture's whole height. */
const orbitDegrees = 150;
/** An arrow key stands for a drag of this many picture heights. */
const arrowStep = 0.03;
const arrows: Record<string, [right: number, down: number]> = {
  ArrowLeft: [1, 0],
  ArrowRight: [-1, 0],
  ArrowUp: [0, 1],
  ArrowDown: [0, -1],
};
const zoomKeys: Record<string, number> = { '+': 1 / 1.1, '=': 1 / 1.1, '-': 1.1, _: 1.1 };
/** By place on the keyboard, whatever its layout. */
const flyKeys = ['KeyW', 'KeyA', 'KeyS', 'KeyD', 'KeyQ', 'KeyE'];
/** Distances to the target, per second. */
const flySpeed = 0.2;

/** `right` and `down` are in picture heights. Orbit and pan take hold of the world; look moves the eye. */
function drag(camera: Camera, mode: 'orbit' | 'pan' | 'look', right: number, down: number): Camera {
  if (mode === 'pan') return panCamera(camera, -right, down);
  if (mode === 'look') return turnCamera(camera, right * camera.fovDegrees, -down * camera.fovDegrees);
  return orbitCamera(camera, -right * orbitDegrees, down * orbitDegrees);
}

function listenToPointer(canvas: HTMLCanvasElement, { move }: CameraControls): void {
  let last = { x: 0, y: 0 };
  canvas.oncontextmenu = (event) => event.preventDefault();
  canvas.onpointerdown = (event) => {
    canvas.setPointerCapture(event.pointerId);
    last = event;
  };
  canvas.onpointermove = (event) => {
    if (!canvas.hasPointerCapture(event.pointerId) || !event.isPrimary) return;
    const [right, down] = [(event.x - last.x) / canvas.clientHeight, (event.y - last.y) / canvas.clientHeight];
    const mode = event.buttons & 2 || event.altKey ? 'look' : event.buttons & 4 || event.shiftKey ? 'pan' : 'orbit';
    last = event;
    if (right !== 0 || down !== 0) move((camera) => drag(camera, mode, right, down));
  };
  canvas.onwheel = (event) => {
    event.preventDefault();
    // A pinch arrives as a wheel with Ctrl held, in much smaller steps.
    move((camera) => zoomCamera(camera, Math.exp(event.deltaY * (event.ctrlKey ? 0.01 : 0.0012))));
  };
}

function listenToKeys(canvas: HTMLCanvasElement, { move, frame, togglePlay }: CameraControls): void {
  const held = new Set<string>();
  let isFast = false;
  let flownUntil = 0;
  let flight = 0;
  const flyUntilNow = (): void => {
    const now = performance.now();
    const share = (Math.min(now - flownUntil, 250) / 1000) * flySpeed * (isFast ? 4 : 1);
    const along = (more: string, less: string): number => (Number(held.has(more)) - Number(held.has(less))) * share;
    flownUntil = now;
    cancelAnimationFrame(flight);
    if (held.size === 0) return;
    move((camera) => flyCamera(camera, along('KeyD', 'KeyA'), along('KeyW', 'KeyS'), along('KeyE', 'KeyQ')));
    flight = requestAnimationFrame(flyUntilNow);
  };

  canvas.onkeydown = (event) => {
    isFast = event.shiftKey;
    if (event.ctrlKey || event.metaKey || event.altKey) return;
    const arrow = arrows[event.key];
    const zoom = zoomKeys[event.key];
    if (flyKeys.includes(event.code)) {
      flyUntilNow();
      held.add(event.code);
      flyUntilNow();
    } else if (arrow) {
      move((camera) => drag(camera, event.shiftKey ? 'pan' : 'orbit', arrow[0] * arrowStep, arrow[1] * arrowStep));
    } else if (zoom) move((camera) => zoomCamera(camera, zoom));
    else if (event.key.toLowerCase() === 'f') frame();
    else if (event.key === ' ') togglePlay();
    else return;
    event.preventDefault();
  };
  canvas.onkeyup = (event) => {
    flyUntilNow();
    isFast = event.shiftKey;
    held.delete(event.code);
  };
  canvas.onblur = () => held.clear();
}

export function listenForCameraInput(canvas: HTMLCanvasElement, controls: CameraControls): void {
  listenToPointer(canvas, controls);
  listenToKeys(canvas, controls);
}
