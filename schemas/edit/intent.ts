/** What an editor wants changed, as data. It names values and not places in the text, so it cannot go stale in a queue. */
import { isTable, rowOf } from '../table';

export type Json = null | boolean | number | string | readonly Json[] | JsonObject;
export interface JsonObject {
  readonly [key: string]: Json | undefined;
}
/** Keys and list indices, from the top of the file. */
export type Path = readonly (string | number)[];

export type Step =
  /** Makes any objects that are missing on the way. With `ifAbsent`, a value that is already there stays. */
  | { op: 'set'; path: Path; value: Json; ifAbsent?: boolean }
  /** Does nothing if there is no such key. With `prune`, objects under keys that this leaves empty go too. */
  | { op: 'remove'; path: Path; prune?: boolean }
  /** `path` is that of the list, which is made if it is missing. Without an index, this appends. */
  | { op: 'insert'; path: Path; value: Json; index?: number }
  /** Inserts a copy of an item's text, comments and all. Without an index, it goes just after the item. */
  | { op: 'copy'; path: Path; from: number; index?: number }
  /** `to` is the item's index afterwards. */
  | { op: 'move'; path: Path; from: number; to: number };

/** Several steps are applied in order, and all or none of them. */
export type Intent = Step | readonly Intent[];

/** The intent does not fit the document, or the document cannot be edited. */
export class EditError extends Error {}

export function stepsOf(intent: Intent): Step[] {
  return 'op' in intent ? [intent] : intent.flatMap(stepsOf);
}

export function isList(value: unknown): value is readonly Json[] {
  return Array.isArray(value);
}

export function isObject(value: unknown): value is JsonObject {
  return typeof value === 'object' && value !== null && !isList(value);
}

export function membersOf(object: JsonObject): [string, Json][] {
  return Object.entries(object).filter((member): member is [string, Json] => member[1] !== undefined);
}

export function valueAt(root: unknown, path: Path): unknown {
  return path.reduce<unknown>((parent, key) => {
    if (typeof parent !== 'object' || parent === null) return undefined;
    if (Object.hasOwn(parent, key)) return Reflect.get(parent, key);
    return typeof key === 'number' && isTable(parent) ? rowOf(parent, key) : undefined;
  }, root);
}

/** The order of keys does not count. */
export function isSameJson(a: unknown, b: unknown): boolean {
  if (a === b) return true;
  if (isList(a) && isList(b)) return a.length === b.length && a.every((item, index) => isSameJson(item, b[index]));
  if (!isObject(a) || !isObject(b)) return false;
  const members = membersOf(a);
  return members.length === membersOf(b).length && members.every(([key, item]) => isSameJson(item, valueAt(b, [key])));
}

export function misfit(path: Path): EditError {
  return new EditError(`The file has no "${path.join('.')}" to change.`);
}

/** A copy with the intent applied. It shares everything that is off the intent's paths. */
export function applyIntent<Value>(root: Value, intent: Intent): Value {
  return stepsOf(intent).reduce<unknown>(applyStep, root) as Value;
}

function applyStep(root: unknown, step: Step): unknown {
  const { path } = step;
  const old = valueAt(root, path);
  if (step.op === 'set') return step.ifAbsent && old !== undefined ? root : withValue(root, path, step.value);
  if (step.op === 'remove') return old === undefined ? root : without(root, path, step.prune);
  const list = old === undefined ? [] : old;
  if (!isList(list)) throw misfit(path);
  if (step.op === 'insert') {
    const { index = list.length } = step;
    if (index !== list.length && !(index in list)) throw misfit([...path, index]);
    return withValue(root, path, list.toSpliced(index, 0, step.value));
  }
  const item = list[step.from];
  if (item === undefined) throw misfit([...path, step.from]);
  if (step.op === 'copy')
    return applyStep(root, { op: 'insert', path, value: item, index: step.index ?? step.from + 1 });
  if (!(step.to in list)) throw misfit([...path, step.to]);
  return withValue(root, path, list.toSpliced(step.from, 1).toSpliced(step.to, 0, item));
}

export function withValue(root: unknown, path: Path, value: unknown, depth = 0): unknown {
  const key = path[depth];
  if (key === undefined) return value;
  const child = withValue(valueAt(root, [key]), path, value, depth + 1);
  if (typeof key === 'string' && (root === undefined || isObject(root))) return { ...root, [key]: child };
  if (typeof key === 'number' && isList(root) && key in root) return root.with(key, child as Json);
  throw misfit(path.slice(0, depth + 1));
}

function without(root: unknown, path: Path, prune = false): unknown {
  const parentPath = path.slice(0, -1);
  const parent = valueAt(root, parentPath);
  const key = path.at(-1);
  if (isList(parent) && typeof key === 'number') return withValue(root, parentPath, parent.toSpliced(key, 1));
  if (!isObject(parent)) throw misfit(path);
  const rest = membersOf(parent).filter(([name]) => name !== key);
  if (prune && rest.length === 0 && typeof parentPath.at(-1) === 'string') return without(root, parentPath, prune);
  return withValue(root, parentPath, Object.fromEntries(rest));
}
