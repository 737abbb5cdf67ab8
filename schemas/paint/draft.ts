/** Shows an edit of a profile or flow map at once, on the loaded value, without going through its text. */
import { applyIntent, stepsOf, valueAt, withValue, type Intent, type Json, type Step } from '../edit/intent';
import { fieldAt, type Field, type GroupField } from '../field';
import { assetKinds } from '../kinds';
import { fill } from '../load/authored';
import { check } from '../load/check';
import { nodeOf } from '../load/parse';
import { startOf } from '../load/source';
import { withStroke, type Point, type Strokes } from './strokes';

/**
 * The value that the file would load as after the edit, before its rules. A stroke can be appended, at a cost that does
 * not depend on the others. What only a load can tell, such as the image at a new path, stays as it was.
 */
export function withIntent<Value>(kind: 'profile' | 'flow', value: Value, intent: Intent): Value {
  return stepsOf(intent).reduce((before, step) => withStep(assetKinds[kind].body, before, step), value);
}

function withStep<Value>(body: GroupField, root: Value, step: Step): Value {
  const { path } = step;
  const old = valueAt(root, path);
  const field = fieldAt(body, path);
  const put = (value: unknown): Value => (value === undefined ? root : (withValue(root, path, value) as Value));
  if (valueAt(root, path.slice(0, -1)) === undefined || fieldAt(body, path.slice(0, -1))?.type === 'strokes')
    return root;

  // A loaded value has every key, so nothing is absent.
  if (step.op === 'set') return step.ifAbsent ? root : put(field ? loaded(field, step.value) : step.value);
  if (step.op === 'remove' && field?.type !== 'image' && typeof path.at(-1) === 'string') return put(field?.default);
  if (step.op !== 'insert') return applyIntent(root, step);
  if (field?.type === 'list') return applyIntent(root, { ...step, value: loaded(field.item, step.value) as Json });
  if (field?.type !== 'strokes') return root;
  const stroke = loaded(field.item, step.value) as { points: Point[] };
  return stroke.points.length > 0 ? put(withStroke(old as Strokes, field.brushOf(stroke), stroke.points)) : root;
}

function loaded(field: Field, written: Json): unknown {
  const node = nodeOf(written, startOf({ file: '', text: '' }));
  return fill(field, check(field, { node, path: '', report: () => undefined }), () => undefined);
}
