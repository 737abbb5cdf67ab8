import { Disposable, Uri, window, workspace, type WebviewPanel } from 'vscode';
import type { LoadResult } from '../../schemas/load';
import { isError } from '../../schemas/problem';
import type {
  AssetName,
  DrawnScene,
  HostMessage,
  LoadedScene,
  PreviewMessage,
  PreviewSnapshot,
} from '../../schemas/protocol';
import { LiveAsset } from '../live-asset';
import { previewSection, previewSettings } from '../settings';
import { fileNameOf } from '../uris';
import { loadWebviewPage } from '../webview-page';
import { revealProblem, saveScreenshot } from './actions';

export interface PreviewStatus extends PreviewSnapshot {
  /** The latest revision that has reached the GPU. */
  drawn?: DrawnScene;
}

/** The host's side of one preview tab. It owns what is shown; the webview owns how it is looked at. */
export class Preview {
  private source: LiveAsset;
  private loaded?: LoadedScene;
  private problems: PreviewSnapshot['problems'] = [];
  private drawn?: DrawnScene;

  constructor(
    readonly panel: WebviewPanel,
    extensionUri: Uri,
    asset: Uri,
    public pinned: boolean,
    private readonly onUnpin: () => void,
  ) {
    this.source = this.open(asset);
    const subscriptions = Disposable.from(
      panel.webview.onDidReceiveMessage((message: PreviewMessage) =>
        this.receive(message).catch((error: Error) => window.showErrorMessage(`Stormwright: ${error.message}`)),
      ),
      panel.onDidChangeViewState(() => this.publish()),
      workspace.onDidChangeConfiguration((change) => change.affectsConfiguration(previewSection) && this.publish()),
    );
    panel.onDidDispose(() => Disposable.from(subscriptions, this.source).dispose());
    panel.iconPath = Uri.joinPath(extensionUri, 'extension', 'preview', 'tab-icon.svg');
    loadWebviewPage(panel.webview, extensionUri, 'preview');
  }

  get asset(): Uri {
    return this.source.uri;
  }

  isShowing(asset: Uri): boolean {
    return asset.toString() === this.asset.toString();
  }

  show(asset: Uri): void {
    if (this.isShowing(asset)) return;
    this.source.dispose();
    this.problems = [];
    this.source = this.open(asset);
  }

  status(): PreviewStatus {
    return { ...this.snapshot(), drawn: this.drawn };
  }

  reloadShaders(json: string): void {
    this.post({ type: 'shaders', json });
  }

  private open(asset: Uri): LiveAsset {
    return new LiveAsset(asset, (result) => this.accept(result));
  }

  private assetName(): AssetName {
    return { uri: this.asset.toString(), name: fileNameOf(this.asset) };
  }

  private accept({ scene, problems }: LoadResult): void {
    const asset = this.assetName();
    const isSame = this.loaded?.asset.uri === asset.uri && JSON.stringify(this.loaded.scene) === JSON.stringify(scene);
    if (scene && !isSame) this.loaded = { asset, scene, revision: (this.loaded?.revision ?? 0) + 1 };
    this.problems = problems
      .map((problem) => ({ ...problem, fileName: fileNameOf(Uri.parse(problem.file)) }))
      .sort((a, b) => Number(isError(b)) - Number(isError(a)));
    this.publish();
  }

  private snapshot(): PreviewSnapshot {
    const { loaded, problems, pinned, panel } = this;
    return { asset: this.assetName(), loaded, problems, pinned, visible: panel.visible, settings: previewSettings() };
  }

  private publish(): void {
    const snapshot = this.snapshot();
    this.post({ type: 'snapshot', snapshot });
    // The brackets are how VS Code's Markdown preview marks a locked tab.
    this.panel.title = `${this.pinned ? '[Preview]' : 'Preview'} ${snapshot.asset.name}`;
  }

  private post(message: HostMessage): void {
    void this.panel.webview.postMessage(message);
  }

  private async receive(message: PreviewMessage): Promise<void> {
    switch (message.type) {
      case 'ready':
        return this.publish();
      case 'ping':
        return this.post({ type: 'pong' });
      case 'pin':
        this.pinned = message.pinned;
        if (!this.pinned) this.onUnpin();
        return this.publish();
      case 'drawn':
        this.drawn = message.drawn;
        return;
      case 'revealProblem':
        return revealProblem(message.problem, this.panel.viewColumn);
      case 'saveScreenshot':
        return saveScreenshot(message.png, this.asset);
    }
  }
}
