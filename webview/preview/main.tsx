import { effect } from '@preact/signals';
import { render } from 'preact';
import { connect, host } from '../host';
import { listenForCameraInput } from './camera-input';
import { GpuSession } from './gpu-session';
import { PreviewModel, type SavedState } from './preview-model';
import { PreviewPage } from './ui/preview-page';

const saveEveryMs = 200;

const model = new PreviewModel(host.getState() as SavedState | undefined);

const canvas = Object.assign(document.createElement('canvas'), {
  tabIndex: 0,
  role: 'application',
  ariaLabel: 'Storm. Arrow keys orbit, plus and minus zoom, W A S D fly, F frames the storm, Space plays or pauses.',
});
listenForCameraInput(canvas, {
  move: (change) => model.moveCamera(change),
  frame: () => model.frame(),
  togglePlay: () => model.togglePlay(),
});
new ResizeObserver(() => {
  const [width, height] = [canvas.clientWidth * devicePixelRatio, canvas.clientHeight * devicePixelRatio];
  if (width > 0 && height > 0) model.resize({ width, height });
}).observe(canvas);

const session = new GpuSession(canvas, model, (drawn) => host.postMessage({ type: 'drawn', drawn }));

let pendingSave: number | undefined;
effect(() => {
  // Until the first snapshot there is no target, and saving would forget which asset this tab shows.
  if (!model.save().target) return;
  pendingSave ??= setTimeout(() => {
    pendingSave = undefined;
    host.setState(model.save());
  }, saveEveryMs);
});

connect((message) => {
  if (message.type === 'snapshot') model.receive(message.snapshot);
  if (message.type === 'shaders') session.reloadShaders(message.json);
});
void session.start();
render(<PreviewPage model={model} session={session} />, document.body);
