import type { GroupField } from '../field';
import { fill } from './authored';
import { check } from './check';
import { parseJson } from './parse';

const ignore = (): undefined => undefined;

/** A built-in asset that is the default of a definition. It is read without the loader, so it can extend nothing. */
export function builtinValue<Value>(body: GroupField<Value>, text: string): Value {
  const node = parseJson({ file: '', text }, ignore);
  return fill(body, check(body, { node, path: '', report: ignore }), ignore) as Value;
}
