/** The edits of a scene that keep a view. No editor API. */
import type { Camera } from '../../engine/runtime/camera';
import type { Intent, JsonObject } from '../../schemas/edit/intent';
import type { SceneCamera } from '../../schemas/scene';

const rounded = (value: number, parts: number): number => Math.round(value * parts) / parts + 0;

/** To a decimetre, as a person would write it. */
export function writtenView({ position, target, fovDegrees }: Camera): JsonObject {
  return {
    position: position.map((metres) => rounded(metres, 10)),
    target: target.map((metres) => rounded(metres, 10)),
    fovDegrees: rounded(fovDegrees, 100),
  };
}

export function freeName(cameras: Pick<SceneCamera, 'name'>[]): string {
  let number = cameras.length + 1;
  while (cameras.some(({ name }) => name === `camera-${number}`)) number++;
  return `camera-${number}`;
}

export function addingCamera(name: string, view: Camera): Intent {
  return { op: 'insert', path: ['cameras'], value: { name, ...writtenView(view) } };
}

/** Has a camera show the view at a time: by its own values at 0, and otherwise by a key, which may be there already. */
export function movingCamera({ keys }: SceneCamera, index: number, view: Camera, seconds: number): Intent {
  const time = rounded(seconds, 100);
  const key = keys.findLastIndex((each) => each.time === time);
  const path = key < 0 ? ['cameras', index] : ['cameras', index, 'keys', key];
  if (key >= 0 || time === 0) {
    return Object.entries(writtenView(view)).map(([name, value = null]) => ({
      op: 'set',
      path: [...path, name],
      value,
    }));
  }
  const later = keys.findIndex((each) => each.time > time);
  return {
    op: 'insert',
    path: [...path, 'keys'],
    value: { time, ...writtenView(view) },
    index: later < 0 ? undefined : later,
  };
}
