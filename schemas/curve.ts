import { Recent } from './recent';
import { lastAtOrBefore } from './search';

export const interpolations = ['linear', 'smooth', 'step'] as const;
export type Interpolation = (typeof interpolations)[number];

/** The interpolation is that of the segment after the key. */
export type CurveKey = [x: number, y: number, interpolation: Interpolation];
/** At least one key, in order of x. Two keys at one x make a jump. */
export type Curve = CurveKey[];

export const curveTableSize = 256;
const cachedTables = 128;
/** A narrower segment counts as a jump, which keeps slopes finite. */
const narrowestSegment = 1e-9;

export function constantCurve(y: number): Curve {
  return [[0, y, 'linear']];
}

/** The curve's value at x. It holds its end values outside its keys. */
export function evaluateCurve(curve: Curve, x: number): number {
  const index = lastAtOrBefore(curve, x, (key) => key[0]);
  const from = curve[index];
  const to = curve[index + 1];
  if (!from) throw new RangeError('A curve needs at least one key.');
  const [x0, y0, interpolation] = from;
  if (!to || x < x0 || interpolation === 'step') return y0;

  const width = to[0] - x0;
  const rise = to[1] - y0;
  const t = (x - x0) / width;
  if (interpolation === 'linear') return y0 + rise * t;
  // Cubic Hermite basis.
  const bend = tangentAt(curve, index) * (1 - t) - tangentAt(curve, index + 1) * t;
  return y0 + rise * t * t * (3 - 2 * t) + width * t * (1 - t) * bend;
}

const tables = new Recent<Float32Array>(cachedTables);

/** Entry i is the value at x = i / 255. Curves with equal keys share one array, so it must not be written to. */
export function curveTable(curve: Curve): Float32Array {
  const key = curve.join(';');
  return tables.get(key) ?? tables.set(key, sample(curve));
}

function sample(curve: Curve): Float32Array {
  return new Float32Array(curveTableSize).map((_, index) => evaluateCurve(curve, index / (curveTableSize - 1)));
}

/**
 * The weighted harmonic mean of the slopes on either side, as in PCHIP. It is at most three times the smaller slope,
 * so no segment overshoots its keys. It is flat at a peak, and at both ends, where the curve joins its held values.
 */
function tangentAt(curve: Curve, index: number): number {
  const before = curve[index - 1];
  const key = curve[index];
  const after = curve[index + 1];
  if (!before || !key || !after) return 0;
  const widthBefore = key[0] - before[0];
  const widthAfter = after[0] - key[0];
  if (Math.min(widthBefore, widthAfter) < narrowestSegment) return 0;
  const slopeBefore = (key[1] - before[1]) / widthBefore;
  const slopeAfter = (after[1] - key[1]) / widthAfter;
  if (slopeBefore * slopeAfter <= 0) return 0;
  const weightBefore = widthBefore + 2 * widthAfter;
  const weightAfter = 2 * widthBefore + widthAfter;
  return (weightBefore + weightAfter) / (weightBefore / slopeBefore + weightAfter / slopeAfter);
}
