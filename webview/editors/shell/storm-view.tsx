import type { JSX } from 'preact';
import { useMemo } from 'preact/hooks';
import type { Preset } from '../../../schemas/preset';
import { LiveStorm, type Gestures } from '../../preview/live-storm';
import type { EditorDocument } from './editor-document';
import { viewState } from './view-state';

const saved = viewState<unknown>('storm', undefined);

/** The live storm, whose handles edit the file. */
export function StormView({ file }: { file: EditorDocument<Preset> }): JSX.Element {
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
      <LiveStorm
        preset={file.value}
        saved={saved.peek()}
        onSave={(state) => (saved.value = state)}
        edit={file.isLocked.value ? undefined : gestures}
      />
    </div>
  );
}
