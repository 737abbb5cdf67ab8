/** Puts a storm view together: for the preview's tab, or for a place in an editor. */
import { effect, signal, type ReadonlySignal, type Signal } from '@preact/signals';
import { patched } from '../../schemas/patch';
import type { HostMessage, PreviewMessage, PreviewShot, PreviewSnapshot } from '../../schemas/protocol';
import { listenForCameraInput } from './camera-input';
import { ClockReporter } from './clock-reporter';
import { GpuSession } from './gpu-session';
import { followMaterials } from './material-reports';
import { PreviewModel, type SavedState } from './preview-model';
import { ThunderPlayer } from './thunder-player';

export interface HostLink {
  post(message: PreviewMessage): void;
  save(state: SavedState): void;
  isSilent?: ReadonlySignal<boolean>;
  /** An editor shows its file's problems itself, and its view stays with that file. */
  isEmbedded?: boolean;
}

export interface PreviewProps {
  model: PreviewModel;
  session: GpuSession;
  link: HostLink;
  clock: ClockReporter;
  thunder: ThunderPlayer;
  /** What lies open over the picture. */
  panel: Signal<'details' | 'runtime' | undefined>;
  /** The id of the storm that commands are for, or '' for all. */
  chosenStorm: Signal<string>;
}

export interface StormView extends PreviewProps {
  receive(message: HostMessage): void;
  /** Gives the GPU back. */
  dispose(): void;
}

const saveEveryMs = 200;

export function createStormView(link: HostLink, saved: SavedState | undefined): StormView {
  const model = new PreviewModel(saved);
  const session = new GpuSession(canvasFor(model), model, (drawn) => link.post({ type: 'drawn', drawn }));
  const clock = new ClockReporter(model, (report) => link.post({ type: 'clock', report }));
  const thunder = new ThunderPlayer(model);
  const stops = [keepSaved(model, link), followReducedMotion(model), followMaterials(model, session, link)];
  let known: { serial: number; snapshot: PreviewSnapshot } | undefined;
  void session.start();
  return {
    ...{ model, session, link, clock, thunder, panel: signal(undefined), chosenStorm: signal('') },
    receive(message) {
      if (message.type === 'shaders') return session.reloadShaders(message.json);
      if (message.type === 'askForView') return saveView({ model, link });
      if (message.type === 'askForShot') return link.post({ type: 'shot', shot: shotOf(model) });
      if (message.type === 'snapshot') known = message;
      else if (known?.serial !== message.base) return link.post({ type: 'ready' });
      else known = { serial: message.serial, snapshot: patched(known.snapshot, message.patch) };
      model.receive(known.snapshot);
    },
    dispose() {
      for (const stop of stops) stop();
      for (const part of [session, clock, thunder]) part.dispose();
    },
  };
}

export function saveView({ model, link }: Pick<PreviewProps, 'model' | 'link'>): void {
  const view = model.camera.value;
  if (view) link.post({ type: 'saveCamera', view, time: model.time.value });
}

function shotOf({ camera, sceneCamera, time, hourOverride, view }: PreviewModel): PreviewShot | undefined {
  const rest = { cameraName: sceneCamera.value?.name, time: time.value, hour: hourOverride.value, view: view.value };
  return camera.value && { camera: camera.value, ...rest };
}

function canvasFor(model: PreviewModel): HTMLCanvasElement {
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
  return canvas;
}

function keepSaved(model: PreviewModel, link: HostLink): () => void {
  let pending: number | undefined;
  return effect(() => {
    // Until the first snapshot there is no target, and saving would forget which asset this tab shows.
    if (!model.save().target) return;
    pending ??= setTimeout(() => {
      pending = undefined;
      link.save(model.save());
    }, saveEveryMs);
  });
}

/** VS Code tells of its own setting by a class on the body. */
function followReducedMotion(model: PreviewModel): () => void {
  const query = matchMedia('(prefers-reduced-motion: reduce)');
  const update = (): void => {
    model.prefersReducedMotion.value = query.matches || document.body.classList.contains('vscode-reduce-motion');
  };
  const observer = new MutationObserver(update);
  observer.observe(document.body, { attributeFilter: ['class'] });
  query.onchange = update;
  update();
  return () => {
    observer.disconnect();
    query.onchange = null;
  };
}
