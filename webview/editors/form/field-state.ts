/** What a row shows of the document. A row renders again only when its own part changes. */
import { computed } from '@preact/signals';
import { useMemo } from 'preact/hooks';
import type { Curve } from '../../../schemas/curve';
import { giverOf, wholeOf, writtenAt, writtenCurve } from '../../../schemas/edit/inheritance';
import { isSameJson, valueAt, type Intent, type Path } from '../../../schemas/edit/intent';
import type { EditorProblem } from '../../../schemas/editor-protocol';
import type { Editing } from '../../controls/editing';
import type { EditorDocument } from '../shell/editor-document';

export interface FieldProps {
  file: EditorDocument;
  path: Path;
}

/** Follows the signals that `compute` reads, but not to a result that is equal as JSON. `key` names what it depends on. */
export function useSame<Result>(key: string, compute: () => Result): Result {
  return useMemo(() => {
    let last: Result;
    return computed(() => {
      const next = compute();
      return isSameJson(next, last) ? last : (last = next);
    });
  }, [key]).value;
}

export function useActing<Value>({ file, path }: FieldProps): Value {
  return useSame(path.join(), () => valueAt(file.value.value, path) as Value);
}

export function useWritten({ file, path }: FieldProps): unknown {
  return useSame(path.join(), () => writtenAt(file.root, file.content.value, path));
}

export interface Origin {
  /** Whether the file itself has the value. */
  isChanged: boolean;
  /** The name of the ancestor that gives it, or would without the file's own. */
  giver?: string;
}

export function useOrigin({ file, path }: FieldProps): Origin {
  return useSame(path.join(), () => ({
    isChanged: valueAt(file.content.value.written, path) !== undefined,
    giver: giverOf(file.content.value, wholeOf(file.root, path))?.name,
  }));
}

export function isWithin(inner: Path | undefined, outer: Path): boolean {
  return inner !== undefined && outer.every((key, index) => inner[index] === key);
}

export function useProblems({ file, path }: FieldProps): EditorProblem[] {
  return useSame(path.join(), () => file.snapshot.value.problems.filter((problem) => isWithin(problem.path, path)));
}

export const resetOf = (path: Path): Intent => ({ op: 'remove', path, prune: true });

/** For a `CurveEditor` on the curve at this path. */
export function editingCurve({ file, path }: FieldProps): Editing<Curve> {
  return file.editing((curve) => ({
    op: 'set',
    path,
    value: writtenCurve(curve, writtenAt(file.root, file.committed.peek(), path)),
  }));
}
