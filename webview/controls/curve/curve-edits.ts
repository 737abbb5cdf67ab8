/** What the curve editor can do to a curve. Keys never pass one another, so their indices hold through a gesture. */
import { evaluateCurve, type Curve, type CurveKey, type Interpolation } from '../../../schemas/curve';
import { clamp } from '../../../schemas/math';
import { tidy } from '../../../schemas/rules/rule';
import { roundTo } from '../number-scale';

export const curveStep = 0.001;

/** Moves the keys together, as far as the square and their neighbours allow. */
export function moveKeys(curve: Curve, selected: readonly number[], dx: number, dy: number): Curve {
  const moving = new Set(selected);
  let [left, right, down, up] = [-1, 1, -1, 1];
  curve.forEach(([x, y], index) => {
    if (!moving.has(index)) return;
    if (!moving.has(index - 1)) left = Math.max(left, (curve[index - 1]?.[0] ?? 0) - x);
    if (!moving.has(index + 1)) right = Math.min(right, (curve[index + 1]?.[0] ?? 1) - x);
    [down, up] = [Math.max(down, -y), Math.min(up, 1 - y)];
  });
  const shifted = (value: number, by: number): number => (by === 0 ? value : tidy(value + by));
  return curve.map((key, index) =>
    moving.has(index) ? [shifted(key[0], clamp(dx, left, right)), shifted(key[1], clamp(dy, down, up)), key[2]] : key,
  );
}

/** The new key is on the curve unless `y` is given, and goes on with the interpolation of the segment that it splits. */
export function addKey(curve: Curve, x: number, y = evaluateCurve(curve, x)): { curve: Curve; index: number } {
  const [keyX = 0, keyY = 0] = [x, y].map((part) => roundTo(clamp(part, 0, 1), curveStep));
  const index = curve.findLastIndex((key) => key[0] <= keyX) + 1;
  const key: CurveKey = [keyX, keyY, curve[Math.max(index - 1, 0)]?.[2] ?? 'linear'];
  return { curve: curve.toSpliced(index, 0, key), index };
}

/** The middle of the gap after a key, or of the widest gap if that one has no room. */
export function roomNear(curve: Curve, index: number | undefined): number {
  const stops = [0, ...curve.map(([x]) => x), 1];
  const gaps = stops.slice(1).map((to, at) => ({ middle: (to + (stops[at] ?? 0)) / 2, width: to - (stops[at] ?? 0) }));
  const next = index === undefined ? undefined : gaps[index + 1];
  return (next && next.width > 0.02 ? next : gaps.reduce((a, b) => (b.width > a.width ? b : a))).middle;
}

/** A curve needs a key, so the first stays if all are selected. */
export function removeKeys(curve: Curve, selected: readonly number[]): Curve {
  const kept = curve.filter((_, index) => !selected.includes(index));
  return kept.length > 0 ? kept : curve.slice(0, 1);
}

export function withInterpolation(curve: Curve, selected: readonly number[], interpolation: Interpolation): Curve {
  return curve.map((key, index) => (selected.includes(index) ? [key[0], key[1], interpolation] : key));
}

/** An SVG path for the curve in a box of this size, with y down. */
export function curvePath(curve: Curve, width: number, height: number): string {
  const point = (x: number, y: number): string => `${(x * width).toFixed(1)} ${((1 - y) * height).toFixed(1)}`;
  const points = [point(0, curve[0]?.[1] ?? 0)];
  curve.forEach(([x, y, interpolation], index) => {
    const end = curve[index + 1]?.[0];
    points.push(point(x, y));
    if (end === undefined || interpolation === 'step') points.push(point(end ?? 1, y));
    else if (interpolation === 'smooth') {
      for (let at = x + 3 / width; at < end; at += 3 / width) points.push(point(at, evaluateCurve(curve, at)));
    }
  });
  return `M${points.join('L')}`;
}
