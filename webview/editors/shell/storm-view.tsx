import type { ReadonlySignal } from '@preact/signals';
import type { JSX } from 'preact';
import { useMemo } from 'preact/hooks';
import type { Preset } from '../../../schemas/preset';
import { LiveStorm, type Gestures } from '../../preview/live-storm';
import type { EditorDocument } from './editor-document';
import { hasStarted } from './start-up';
import { viewState } from './view-state';

const saved = viewState<unknown>('storm', undefined);

/** The live view of the file. With `preset`, it has handles that edit the file. */
export function StormView({ file, preset }: { file: EditorDocument; preset?: ReadonlySignal<Preset> }): JSX.Element {
  const gestures = useMemo(
    (): Gestures => ({
      preview: (intent) => file.draft(intent),
      commit: (intent) => file.commit(intent),
      cancel: () => file.cancel(),
    }),
    [file],
  );
  return (
    <div class="storm-view">
      {hasStarted.value && (
        <LiveStorm
          preset={preset}
          saved={saved.peek()}
          onSave={(state) => (saved.value = state)}
          edit={file.isLocked.value || !preset ? undefined : gestures}
        />
      )}
    </div>
  );
}
