import { effect } from '@preact/signals';
import { render, type JSX } from 'preact';
import type { EditorSnapshot, ToEditor, VisualKind } from '../../schemas/editor-protocol';
import '../controls/choices.css';
import '../controls/inputs.css';
import '../controls/page.css';
import { cancelInteraction, finishInteraction } from '../controls/interaction';
import { connect, host, isHostSilent } from '../host';
import { FlowEditor } from './flow/flow-editor';
import { NoiseEditor } from './noise/noise-editor';
import { PresetEditor } from './preset/preset-editor';
import { ProfileEditor } from './profile/profile-editor';
import { SceneEditor } from './scene/scene-editor';
import { EditorDocument } from './shell/editor-document';
import { Notices } from './shell/notices';
import './shell/shell.css';
import { finishStartUp } from './shell/start-up';
import { WeatherEditor } from './weather/weather-editor';

const editors: Record<VisualKind, (props: { file: EditorDocument<never> }) => JSX.Element> = {
  preset: PresetEditor,
  profile: ProfileEditor,
  flow: FlowEditor,
  noise: NoiseEditor,
  scene: SceneEditor,
  weather: WeatherEditor,
};

function EditorPage({ file }: { file: EditorDocument<never> }): JSX.Element {
  const Editor = editors[file.kind];
  return (
    <div class="editor" role="main" aria-label={file.snapshot.peek().name}>
      <Notices file={file} />
      {file.hasContent.value && <Editor file={file} />}
    </div>
  );
}

function open(snapshot: EditorSnapshot): EditorDocument {
  const file = new EditorDocument<never>(snapshot, (message) => host.postMessage(message), isHostSilent);
  effect(() => void (file.isLocked.value && queueMicrotask(cancelInteraction)));
  render(<EditorPage file={file} />, document.body);
  finishStartUp();
  return file;
}

let file: EditorDocument | undefined;
connect<ToEditor>((message) => {
  if (message.type === 'flush') {
    finishInteraction();
    host.postMessage({ type: 'flushed' });
  } else {
    if (message.type === 'snapshot') file ??= open(message.snapshot);
    file?.receive(message);
  }
});
