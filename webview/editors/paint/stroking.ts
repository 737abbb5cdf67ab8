/** A stroke, made with a pointer or with keys, as one edit. */
import type { Intent } from '../../../schemas/edit/intent';
import { withIntent } from '../../../schemas/paint/draft';
import type { Point } from '../../../schemas/paint/strokes';
import type { Interaction } from '../../controls/interaction';
import type { EditorDocument } from '../shell/editor-document';
import type { StrokePath } from './stroke-path';

/** What a surface needs to know of the asset that it paints. */
export interface Painting<Value> {
  file: EditorDocument<Value>;
  /** Undefined if the stroke would leave no mark. */
  intentOf(points: Point[], isErasing: boolean): Intent | undefined;
  /** Why this is more paint than a file may hold, if it is. */
  excessOf(value: Value): string | undefined;
}

export interface Stroking extends Interaction {
  extend(samples: Point[], isStraight?: boolean): void;
}

/** Makes an edit that adds to the work of replay, unless the file would then be refused. */
export function commitPaint<Value>({ file, excessOf }: Omit<Painting<Value>, 'intentOf'>, intent: Intent): boolean {
  const kind = file.kind === 'flow' ? 'flow' : 'profile';
  const excess = excessOf(withIntent(kind, file.committed.peek().value as Value, intent));
  if (excess === undefined) file.commit(intent);
  else {
    file.cancel();
    file.refusal.value = `It would pass a limit: ${excess}`;
  }
  return excess === undefined;
}

export function startStroke<Value>(painting: Painting<Value>, path: StrokePath, isErasing: boolean): Stroking {
  const { file } = painting;
  let intent: Intent | undefined;
  return {
    extend(samples, isStraight) {
      samples.forEach((sample) => path.add(sample));
      intent = painting.intentOf(path.points(isStraight), isErasing);
      if (intent) file.draft(intent);
      else file.cancel();
    },
    finish: () => void (intent && commitPaint(painting, intent)),
    cancel: () => file.cancel(),
  };
}
