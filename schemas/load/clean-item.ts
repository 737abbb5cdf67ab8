/** The quick way through a long list: an item that is plain JSON and needs no remark goes through `JSON.parse`. */
import { fieldOf, type Field, type GroupField, type Range } from '../field';
import { limits } from '../limits';
import { pointRanges } from '../paint/strokes';
import { problemCodes } from '../problem';
import type { PackedList } from './parse';
import type { Report } from './source';

/** A longer text cannot be one clean item, and is kept from `JSON.parse`, which has no limits. */
const longestItem = 128 * limits.strokePoints;

/** The keys of the item at an offset, and where it ends, if there is nothing at all to report about it. */
export function cleanItemAt(item: GroupField, whole: string, offset: number): [object, end: number] | undefined {
  const end = whole[offset] === '{' ? whole.indexOf('}', offset) + 1 : 0;
  if (end === 0 || end - offset >= longestItem) return undefined;
  const text = whole.slice(offset, end);
  let written: Record<string, unknown>;
  try {
    written = JSON.parse(text) as typeof written;
  } catch {
    return undefined;
  }
  // Each key has one colon, so a colon that is left over means a duplicate.
  let colon = text.indexOf(':');
  for (const key in written) {
    if (!isClean(fieldOf(item, key), written[key])) return undefined;
    colon = text.indexOf(':', colon + 1);
  }
  return colon < 0 ? [written, end] : undefined;
}

/** Every item can have a problem, so only the first are kept: one error over the limit, for the check to say so. */
export function keepingFirst(findings: PackedList['findings']): Report {
  const room = { error: limits.errorsPerFile + 1, warning: limits.listWarnings as number };
  return (...finding) => {
    if (room[problemCodes[finding[0]].severity]-- > 0) findings.push(finding);
  };
}

function isClean(field: Field | undefined, value: unknown): boolean {
  switch (field?.type) {
    case 'number':
      return isWithin(value, field.range) && (!field.integer || Number.isInteger(value));
    case 'choice':
      return typeof value === 'string' && Object.hasOwn(field.choices, value);
    case 'vector':
      return areWithin(value, field.ranges, field.ranges.length);
    case 'points':
      return (
        Array.isArray(value) &&
        value.length >= 1 &&
        value.length <= limits.strokePoints &&
        value.every((point) => areWithin(point, pointRanges, 2))
      );
    default:
      return false;
  }
}

function isWithin(value: unknown, range: Range | undefined): boolean {
  return typeof value === 'number' && range !== undefined && value >= range[0] && value <= range[1];
}

function areWithin(values: unknown, ranges: Range[], fewest: number): boolean {
  if (!Array.isArray(values) || values.length < fewest) return false;
  for (let index = 0; index < values.length; index++) if (!isWithin(values[index], ranges[index])) return false;
  return true;
}
