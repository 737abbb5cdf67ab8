/** Blends two weathers key by key, as their definitions say. */
import { valuesOf, type Field } from '../field';
import { lerp } from '../math';
import { weatherFields, type LogarithmicField, type Weather } from '../weather';

/** `from` itself at 0, and `to` itself at 1. A group that is equal in both is the one in `from`. */
export function blendWeather(from: Weather, to: Weather, share: number): Weather {
  if (share <= 0) return from;
  return share >= 1 ? to : (blend(weatherFields, from, to, share) as Weather);
}

function blend(field: Field | LogarithmicField, from: unknown, to: unknown, share: number): unknown {
  if (from === to) return from;
  if ('faintest' in field) return blendLogarithms(from as number, to as number, share, field.faintest);
  if (field.type === 'number') return lerp(from as number, to as number, share);
  const [a, b] = [from, to] as [Record<string, unknown>, Record<string, unknown>];
  const parts =
    field.type === 'group'
      ? valuesOf(field.fields, (child, key) => blend(child, a[key], b[key], share))
      : (from as number[]).map((part, index) => lerp(part, b[index] as number, share));
  return Object.entries(parts).every(([key, part]) => part === a[key]) ? from : parts;
}

/** 0 has no logarithm, so both ends are lifted until the lesser is at `faintest`, and the result is lowered again. */
function blendLogarithms(from: number, to: number, share: number, faintest: number): number {
  const lift = Math.max(faintest - Math.min(from, to), 0);
  return Math.max((from + lift) * ((to + lift) / (from + lift)) ** share - lift, 0);
}
