/** Changes to a list of objects. A key that an item leaves out may depend on its place, so those that shift are written first. */
import { isSameJson, valueAt, type Json, type Path, type Step } from '../../../schemas/edit/intent';
import type { ListField } from '../../../schemas/field';

export interface ShownList {
  field: ListField;
  path: Path;
  /** As they act. Those of a packed list give only their `length`. */
  items: readonly unknown[];
}

/** Writes down what the items from this index on get from their places. */
export function pinned({ field, path, items }: ShownList, from: number): Step[] {
  const [first, second] = [field.itemDefault(0), field.itemDefault(1)];
  const keys = Object.keys(field.item.fields).filter(
    (key) => !isSameJson(valueAt(first, [key]), valueAt(second, [key])),
  );
  if (keys.length === 0) return [];
  return items.slice(from).flatMap((item, offset) =>
    keys.map((key): Step => ({
      op: 'set',
      path: [...path, from + offset, key],
      value: valueAt(item, [key]) as Json,
      ifAbsent: true,
    })),
  );
}

export function removeItem(list: ShownList, index: number): Step[] {
  return [...pinned(list, index + 1), { op: 'remove', path: [...list.path, index] }];
}

export function moveItem(list: ShownList, from: number, to: number): Step[] {
  return [...pinned(list, Math.min(from, to)), { op: 'move', path: list.path, from, to }];
}

/** The key that names the items, if they have one. */
export function nameKeyOf({ item }: ListField): string | undefined {
  return ['id', 'name'].find((key) => item.fields[key]?.type === 'text');
}

/** What a new last item needs to stand apart from the others: a name that is free, and a time after theirs. */
export function newItem({ field, items }: ShownList): Record<string, Json> {
  const item: Record<string, Json> = {};
  const key = nameKeyOf(field);
  if (key) {
    const taken = new Set(items.map((other) => valueAt(other, [key])));
    const nameAt = (index: number): Json => valueAt(field.itemDefault(index), [key]) as Json;
    let index = items.length;
    while (taken.has(nameAt(index)) && index < 2 * items.length) index++;
    item[key] = nameAt(index);
  }
  const { time } = field.item.fields;
  if (time?.type === 'number') {
    const latest = items.reduce(
      (most: number, other) => Math.max(most, valueAt(other, ['time']) as number),
      -secondsApart,
    );
    item.time = Math.min(latest + secondsApart, time.range[1]);
  }
  return item;
}

const secondsApart = 10;

/** A copy of an item's text at the end of the list. */
export function duplicateItem(list: ShownList, from: number): Step[] {
  const { path, items } = list;
  return [
    { op: 'copy', path, from, index: items.length },
    ...Object.entries(newItem(list)).map(([key, value]): Step => ({
      op: 'set',
      path: [...path, items.length, key],
      value,
    })),
  ];
}
