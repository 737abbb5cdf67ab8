/** Where each value of an edited asset comes from, and how to edit one that the file does not have yet. */
import type { Curve } from '../curve';
import type { Ancestor, EditorContent } from '../editor-protocol';
import { fieldAt, type Field, type GroupField, type ListField } from '../field';
import { isList, isSameJson, stepsOf, valueAt, type Intent, type Json, type Path, type Step } from './intent';

export type Lineage = Pick<EditorContent, 'written' | 'ancestors'>;

/** The start of the path up to the first key that is not a group. That value is inherited whole or not at all. */
export function wholeOf(root: GroupField, path: Path): Path {
  const depth = path.findIndex((_, index) => fieldAt(root, path.slice(0, index + 1))?.type !== 'group');
  return depth < 0 ? path : path.slice(0, depth + 1);
}

export function isOptional(field: Field | undefined): boolean {
  return field !== undefined && 'isOptional' in field;
}

/** The nearest ancestor that has the value, whether or not the file sets its own. */
export function giverOf({ ancestors }: Lineage, whole: Path): Ancestor | undefined {
  const isAboutTheFile = whole[0] === 'extends' || whole[0] === 'description';
  return isAboutTheFile ? undefined : ancestors.find(({ written }) => valueAt(written, whole) !== undefined);
}

/** The value as it is written in the file, or else in the ancestor that gives it. */
export function writtenAt(root: GroupField, lineage: Lineage, path: Path): unknown {
  const whole = wholeOf(root, path);
  const owner = valueAt(lineage.written, whole) === undefined ? giverOf(lineage, whole) : lineage;
  return valueAt(owner?.written, path);
}

/** A curve as a person would write it. "linear" is left out, unless the curve as it was written spells it out. */
export function writtenCurve(curve: Curve, written?: unknown): Json {
  const [first] = curve;
  const keys = isList(written) ? written.filter(isList) : [];
  if (first && curve.length === 1 && keys.length === 0 && isSameJson(first, [0, first[1], 'linear'])) return first[1];
  const lengths = new Map(keys.map((key) => [`${key[0]} ${key[1]}`, key.length]));
  const usual = keys.some((key) => key[2] === 'linear') && keys.every((key) => key.length === 3) ? 3 : 2;
  return curve.map((key) => (key[2] === 'linear' ? key.slice(0, lengths.get(`${key[0]} ${key[1]}`) ?? usual) : key));
}

/** Only the numbers that depend on the item's place, and can be written: the last ring's end cannot. */
function writtenItem(list: ListField, item: unknown): Json {
  const numbers = Object.entries(list.item.fields).flatMap(([key, field]) => {
    const value = valueAt(item, [key]) as number;
    const isSameEverywhere = valueAt(list.itemDefault(1), [key]) === field.default;
    return field.type !== 'number' || isSameEverywhere || value > field.range[1] ? [] : [[key, value]];
  });
  return Object.fromEntries(numbers);
}

function writtenDefault(field: Field): Json | undefined {
  if (field.type === 'list') return field.packed ? [] : field.default.map((item) => writtenItem(field, item));
  if (field.type === 'curve') return writtenCurve(field.default);
  return ['vector', 'color', 'numbers'].includes(field.type) ? (field.default as Json) : undefined;
}

/**
 * Lists replace and never merge. So before a part of one that is inherited or left to its default is changed, the file
 * takes over all of it, and the other parts keep their values.
 */
export function withOwnership(root: GroupField, lineage: Lineage, intent: Intent): Step[] {
  return stepsOf(intent).flatMap((step): Step[] => {
    // An optional group means something by being there, even empty.
    if (step.op === 'remove' && isOptional(fieldAt(root, step.path.slice(0, -1)))) step = { ...step, prune: false };
    const whole = wholeOf(root, step.path);
    const field = fieldAt(root, whole);
    const isPart = (step.op !== 'set' && step.op !== 'remove') || whole.length < step.path.length;
    if (!isPart || !field || valueAt(lineage.written, whole) !== undefined) return [step];
    const value = (writtenAt(root, lineage, whole) as Json | undefined) ?? writtenDefault(field);
    return value === undefined ? [step] : [{ op: 'set', path: whole, value, ifAbsent: true }, step];
  });
}
