/** Each coordinate follows a smooth curve, so the camera never overshoots a key, nor dips under two at one altitude. */
import { evaluateCurve, type Curve, type CurveKey } from '../curve';
import type { Vec3 } from '../field';
import type { SceneCamera } from '../scene';

type View = Pick<SceneCamera, 'position' | 'target' | 'fovDegrees'>;

const paths = new WeakMap<SceneCamera, (time: number) => View>();

/** The same object for as long as the camera stands still. */
export function cameraAt(camera: SceneCamera, time: number): View {
  if (camera.keys.length === 0) return camera;
  const path = paths.get(camera) ?? pathOf(camera);
  paths.set(camera, path);
  return path(time);
}

function pathOf(camera: SceneCamera): (time: number) => View {
  const keys = [{ ...camera, time: 0 }, ...camera.keys].sort((a, b) => a.time - b.time);
  const curveOf = (valueOf: (key: Partial<View>) => number | undefined): Curve =>
    keys.flatMap((key): CurveKey[] => {
      const value = valueOf(key);
      return value === undefined ? [] : [[key.time, value, 'smooth']];
    });
  const curves = [
    ...[0, 1, 2].map((axis) => curveOf((key) => key.position?.[axis])),
    ...[0, 1, 2].map((axis) => curveOf((key) => key.target?.[axis])),
    curveOf((key) => key.fovDegrees),
  ];
  let last: { values: number[]; view: View } | undefined;
  return (time) => {
    const values = curves.map((curve) => evaluateCurve(curve, Math.max(time, 0)));
    if (last?.values.every((value, index) => value === values[index])) return last.view;
    const [position, target] = [values.slice(0, 3) as Vec3, values.slice(3, 6) as Vec3];
    last = { values, view: { position, target, fovDegrees: values[6] as number } };
    return last.view;
  };
}
