import { commands, Disposable, Uri, workspace, type WebviewPanel } from 'vscode';
import type { LoadResult } from '../../schemas/load';
import { faultProblem, type MaterialFault } from '../../schemas/material/material';
import { diff } from '../../schemas/patch';
import { isError, type Problem } from '../../schemas/problem';
import type {
  AssetName,
  DrawnScene,
  HostMessage,
  PreviewMessage,
  PreviewShot,
  PreviewSnapshot,
} from '../../schemas/protocol';
import type { Scene } from '../../schemas/scene';
import { showFailure } from '../editors/messages';
import { LiveAsset, type Surroundings } from '../live-asset';
import { previewSection, previewSettings } from '../settings';
import { fileNameOf } from '../uris';
import { revealProblem, saveScreenshot } from './actions';
import { PreviewStage } from './preview-stage';
import { runCommand } from './runtime-commands';
import { saveCamera } from './save-camera';
import { staged } from './staging';

export interface PreviewStatus extends PreviewSnapshot {
  /** The latest revision that has reached the GPU. */
  drawn?: DrawnScene;
}

/** A webview that has not answered by then has lost the question. */
const patienceMs = 10_000;

/** The host's side of one storm view, in a preview tab or an editor. It owns what is shown, and the webview how. */
export abstract class StormFeed {
  readonly stage = new PreviewStage(() => this.publish());
  pinned = true;
  private source: LiveAsset;
  private problems: PreviewSnapshot['problems'] = [];
  /** What the view's GPU has found wrong with a material. */
  private refusal?: { fingerprint: string; problems: Problem[] };
  private drawn?: DrawnScene;
  private readonly waiting: (() => void)[] = [];
  private readonly shotsAsked: ((shot?: PreviewShot) => void)[] = [];
  /** What the webview has, unless a message was lost. Absent until it is ready. */
  private sent?: { serial: number; snapshot: PreviewSnapshot };
  protected isDisposed = false;

  constructor(
    readonly panel: WebviewPanel,
    asset: Uri,
    private readonly surroundings: Surroundings,
  ) {
    this.source = this.open(asset);
    const subscriptions = Disposable.from(
      panel.onDidChangeViewState(() => this.publish()),
      workspace.onDidChangeConfiguration((change) => change.affectsConfiguration(previewSection) && this.publish()),
    );
    panel.onDidDispose(() => {
      this.isDisposed = true;
      surroundings.compilerProblems.set(this, []);
      for (const resolve of this.waiting) resolve();
      Disposable.from(subscriptions, this.source).dispose();
    });
  }

  get asset(): Uri {
    return this.source.uri;
  }

  /** The preset or scene that a profile, flow map or noise is shown on. */
  get user(): string | undefined {
    return this.source.user;
  }

  isShowing(asset: Uri): boolean {
    return asset.toString() === this.asset.toString();
  }

  show(asset: Uri): void {
    if (this.isShowing(asset)) return;
    const { uri, user } = this.source;
    this.source.dispose();
    this.showProblems([]);
    this.source = this.open(asset, user ? Uri.parse(user) : uri);
  }

  /** Resolves when the asset has been read, whether or not it has errors, or the view is closed. */
  whenRead(): Promise<void> {
    return this.source.result ? Promise.resolve() : new Promise((resolve) => this.waiting.push(resolve));
  }

  status(): PreviewStatus {
    return { ...this.snapshot(), drawn: this.drawn };
  }

  reloadShaders(json: string): void {
    this.post({ type: 'shaders', json });
  }

  saveView(): void {
    this.ask('askForView');
  }

  /** Undefined if the view shows nothing yet. */
  askForShot(): Promise<PreviewShot | undefined> {
    return new Promise((resolve) => {
      if (!this.sent) return resolve(undefined);
      this.shotsAsked.push(resolve);
      this.ask('askForShot');
      setTimeout(resolve, patienceMs, undefined);
    });
  }

  protected abstract post(message: HostMessage): void;

  protected receive(message: PreviewMessage): void {
    this.carryOut(message).catch(showFailure);
  }

  /** Sends what has changed, or everything to a view that has just come into sight. A hidden one is left in peace. */
  protected publish(): void {
    const { sent } = this;
    if (!sent || this.isDisposed) return;
    const snapshot = this.snapshot();
    if (!sent.snapshot.visible) return snapshot.visible ? this.sendWhole() : undefined;
    const patch = diff(sent.snapshot, snapshot);
    if (!patch) return;
    this.sent = { serial: sent.serial + 1, snapshot };
    this.post({ type: 'patch', base: sent.serial, serial: this.sent.serial, patch });
  }

  /** A hidden view may still have an earlier asset, and would answer for that. */
  private ask(type: 'askForView' | 'askForShot'): void {
    if (this.sent && !this.panel.visible) this.sendWhole();
    this.post({ type });
  }

  private sendWhole(): void {
    this.sent = { serial: (this.sent?.serial ?? 0) + 1, snapshot: this.snapshot() };
    this.post({ type: 'snapshot', ...this.sent });
  }

  private open(asset: Uri, preferredUser?: Uri): LiveAsset {
    return new LiveAsset(asset, this.surroundings, (result) => this.accept(result), preferredUser);
  }

  private assetName(): AssetName {
    return { uri: this.asset.toString(), name: fileNameOf(this.asset) };
  }

  private accept({ scene, problems, origins }: LoadResult): void {
    this.showProblems(problems, scene);
    for (const resolve of this.waiting.splice(0)) resolve();
    if (!scene) return this.publish();
    const { needsUser, user } = this.source;
    const shownOn = user ? fileNameOf(Uri.parse(user)) : needsUser ? 'the default storm' : undefined;
    const weatherNames = scene.weather.map(({ preset }) =>
      fileNameOf(Uri.parse(origins.get(preset) ?? 'builtin:fair')),
    );
    this.stage.show({
      ...staged(scene, origins, this.surroundings.edits),
      asset: this.assetName(),
      shownOn,
      weatherNames,
    });
  }

  /** A refusal counts for as long as the scene has that very material. */
  private showProblems(problems: Problem[], scene?: Scene): void {
    const { refusal } = this;
    const refused = refusal && refusal.fingerprint === scene?.clouds.material?.fingerprint ? refusal.problems : [];
    this.surroundings.compilerProblems.set(this, refused);
    this.problems = [...refused, ...problems]
      .map((problem) => ({ ...problem, fileName: fileNameOf(Uri.parse(problem.file)) }))
      .sort((a, b) => Number(isError(b)) - Number(isError(a)));
  }

  private noteCompiled(fingerprint: string, faults: MaterialFault[]): void {
    const material = this.stage.loaded?.scene.clouds.material;
    if (material?.fingerprint !== fingerprint) return;
    this.refusal = { fingerprint, problems: faults.map((fault) => faultProblem(material, fault)) };
    const { result } = this.source;
    if (result) this.showProblems(result.problems, result.scene);
    this.publish();
  }

  private snapshot(): PreviewSnapshot {
    const { problems, pinned, panel } = this;
    const { loaded, order } = this.stage;
    const settings = previewSettings();
    return { asset: this.assetName(), loaded, problems, pinned, visible: panel.visible, settings, order };
  }

  private async carryOut(message: PreviewMessage): Promise<void> {
    const { stage, sent } = this;
    switch (message.type) {
      case 'ready':
        return this.sendWhole();
      case 'ping':
        return sent ? this.post({ type: 'patch', base: sent.serial, serial: sent.serial }) : this.sendWhole();
      case 'drawn':
        this.drawn = message.drawn;
        return;
      case 'compiled':
        return this.noteCompiled(message.fingerprint, message.faults);
      case 'clock':
        return stage.receive(message.report);
      case 'command':
        return runCommand(message.action, stage, { storm: message.storm }, this.surroundings.index);
      case 'clearCues':
        return stage.clearCommands(message.time);
      case 'revealProblem':
        return revealProblem(message.problem, this.panel.viewColumn);
      case 'saveCamera': {
        const { user } = this.source;
        return saveCamera(user ? Uri.parse(user) : this.asset, message.view, message.time);
      }
      case 'shot':
        return this.shotsAsked.splice(0).forEach((resolve) => resolve(message.shot));
      case 'export':
        return commands.executeCommand('stormwright.export', this.asset);
      case 'saveScreenshot':
        return saveScreenshot(message.png, this.asset);
    }
  }
}
