/**
 * The difference between two loaded values, as data that survives `postMessage`. Parts that are one object or have one
 * fingerprint are not looked into, and a typed array keeps what it starts with, so one more stroke costs that stroke.
 */
type Numbers = Uint8Array | Uint16Array | Uint32Array | Float32Array | Float64Array;
type Members = Record<string, unknown>;

export type Patch =
  /** Without a value, a member is removed. */
  | { op: 'set'; value?: unknown }
  | { op: 'members'; members: [key: string, patch: Patch][]; length?: number }
  | { op: 'tail'; keep: number; tail: Numbers };

function isObject(value: unknown): value is Members {
  return typeof value === 'object' && value !== null;
}

/** Undefined if they are equal. */
export function diff(before: unknown, after: unknown): Patch | undefined {
  if (before === after) return undefined;
  if (!isObject(before) || !isObject(after) || kindOf(before) !== kindOf(after)) return { op: 'set', value: after };
  if (ArrayBuffer.isView(after)) return diffNumbers(before as unknown as Numbers, after as unknown as Numbers);
  if (typeof after.fingerprint === 'string' && after.fingerprint === before.fingerprint) return undefined;

  const isList = Array.isArray(after);
  const members: [string, Patch][] = [];
  for (const key of Object.keys(isList ? after : { ...before, ...after })) {
    const patch = diff(before[key], after[key]);
    if (patch) members.push([key, patch]);
  }
  if (members.length === 0 && (!isList || before.length === after.length)) return undefined;
  return isList ? { op: 'members', members, length: after.length } : { op: 'members', members };
}

/** What `diff` was given as `after`. It shares every part of `before` that has not changed. */
export function patched<Value>(before: Value, patch: Patch | undefined): Value {
  if (!patch) return before;
  if (patch.op === 'set') return patch.value as Value;
  if (patch.op === 'tail') {
    const old = before as Numbers;
    const numbers = new (old.constructor as new (length: number) => Numbers)(patch.keep + patch.tail.length);
    numbers.set(old.subarray(0, patch.keep));
    numbers.set(patch.tail, patch.keep);
    return numbers as Value;
  }
  const copy = (Array.isArray(before) ? before.slice(0, patch.length) : { ...before }) as Members;
  for (const [key, part] of patch.members) {
    copy[key] = patched(copy[key], part);
    if (copy[key] === undefined) Reflect.deleteProperty(copy, key);
  }
  return copy as Value;
}

function kindOf(value: object): string {
  return Object.prototype.toString.call(value);
}

function diffNumbers(before: Numbers, after: Numbers): Patch | undefined {
  const shorter = Math.min(before.length, after.length);
  let keep = 0;
  while (keep < shorter && before[keep] === after[keep]) keep++;
  // A copy, since a message carries the whole buffer behind a view.
  return keep === before.length && keep === after.length ? undefined : { op: 'tail', keep, tail: after.slice(keep) };
}
