/** How numbers lie along a slider, how they are rounded, and how they are read and shown. */
import type { Range } from '../../schemas/field';
import { clamp } from '../../schemas/math';
import { tidy } from '../../schemas/rules/rule';

export interface NumberSpec {
  range: Range;
  integer?: boolean;
  unit?: string;
  /** A usual value. If it is near the low end of the range, the slider gives that end more room. */
  default?: number;
  /** The least that shows, which stands in for a usual value of 0. */
  faintest?: number;
  /** Without it, steps suit the range and the value. */
  step?: number;
}

export interface NumberScale {
  /** From 0 to 1. */
  positionOf(value: number): number;
  /** Rounded to a value that a person might type. */
  valueAt(position: number, isFine?: boolean): number;
  stepped(value: number, steps: number): number;
}

export const roundTo = (value: number, step: number): number => tidy(Math.round(value / step) * step) + 0;
const powerBelow = (value: number): number => 10 ** Math.floor(Math.log10(value) + 1e-9);

export function scaleOf({
  range: [min, max],
  integer,
  default: given = max,
  step: fixedStep,
  faintest,
}: NumberSpec): NumberScale {
  const span = max - min;
  // A time starts at 0 and may run to days, but is most often under a minute.
  const usual = given > min ? given : (faintest ?? (span > 1000 && !integer ? min + 30 : min));
  const isLogarithmic = min > 0 && max / min >= 50 && max > 1;
  const share = (usual - min) / span;
  // This exponent puts the usual value a third of the way along.
  const exponent = !isLogarithmic && share > 0 && share < 0.1 ? Math.min(Math.log(share) / Math.log(1 / 3), 10) : 1;
  const evenStep = powerBelow(span / 50);
  const stepAt = (value: number): number => {
    const isVast = min < 0 && span >= 1000;
    const size = Math.max(Math.abs(value), isLogarithmic ? min : isVast ? Math.max(span / 2000, 20) : usual / 10);
    const step = isLogarithmic || isVast || exponent > 1 ? Math.min(powerBelow(size / 20), evenStep) : evenStep;
    return fixedStep ?? (integer ? Math.max(span > 1e6 ? 1 : step, 1) : step);
  };
  return {
    positionOf(value) {
      const within = clamp(value, min, max);
      return isLogarithmic ? Math.log(within / min) / Math.log(max / min) : ((within - min) / span) ** (1 / exponent);
    },
    valueAt(position, isFine = false) {
      if (position <= 0 || position >= 1) return position <= 0 ? min : max;
      const value = isLogarithmic ? min * (max / min) ** position : min + span * position ** exponent;
      return clamp(roundTo(value, Math.max(stepAt(value) / (isFine ? 10 : 1), integer ? 1 : 0)), min, max);
    },
    stepped: (value, steps) => clamp(tidy(value + steps * stepAt(value)), min, max),
  };
}

export function formatNumber(value: number): string {
  if (Number.isInteger(value)) return `${value}`;
  const short = Number(value.toPrecision(6));
  return Math.abs(short) < 0.001 ? short.toExponential() : `${short}`;
}

const shortUnits: [RegExp, string][] = [
  [/^degrees$/, '°'],
  [/^degrees per second$/, '°/s'],
  [/radii$/, 'radii'],
  [/height$/, 'height'],
  [/^share of the cloud layer$/, 'layer'],
  [/^per m$/, '1/m'],
  [/^hours$/, 'h'],
  [/^hours\/s$/, 'h/s'],
  [/^.{7}/, ''],
];

/** What fits in a number field. */
export function shortUnit(unit = ''): string {
  return shortUnits.find(([pattern]) => pattern.test(unit))?.[1] ?? unit;
}

/** The number that was typed, or a sentence that says why it is none. A decimal comma and the unit are accepted. */
export function parseNumber(typed: string, unit?: string): number | string {
  const suffix = shortUnit(unit);
  const trimmed = typed.normalize('NFKC').trim();
  const bare = suffix && trimmed.endsWith(suffix) ? trimmed.slice(0, -suffix.length) : trimmed;
  const text = bare.replace(/\s(?=\d{3}\b)|\s+$/g, '').replace(/^[−–]/, '-');
  if (/^[-+]?[1-9]\d{0,2},\d{3}$/.test(text)) {
    return `${text} could be ${text.replace(',', '')} or ${text.replace(',', '.')}. Type one of those.`;
  }
  const value = /^[-+]?(\d+[.,]?\d*|[.,]\d+)(e[-+]?\d+)?$/i.test(text) ? Number(text.replace(',', '.')) : NaN;
  return Number.isFinite(value) ? value + 0 : 'Type a number, such as 0.5.';
}
