import { Uri, type WebviewPanel } from 'vscode';
import type { Embedded, HostMessage, PreviewMessage } from '../../schemas/protocol';
import type { Surroundings } from '../live-asset';
import { fileNameOf } from '../uris';
import { loadWebviewPage } from '../webview-page';
import { StormFeed } from './storm-feed';

/** A preview tab. */
export class Preview extends StormFeed {
  constructor(panel: WebviewPanel, asset: Uri, surroundings: Surroundings, extensionUri: Uri, onUnpin: () => void) {
    super(panel, asset, surroundings);
    panel.webview.onDidReceiveMessage((message: PreviewMessage) => {
      if (message.type !== 'pin') return this.receive(message);
      this.pinned = message.pinned;
      if (!this.pinned) onUnpin();
      this.publish();
    });
    panel.iconPath = Uri.joinPath(extensionUri, 'extension', 'preview', 'tab-icon.svg');
    loadWebviewPage(panel.webview, extensionUri, 'preview');
  }

  protected override publish(): void {
    super.publish();
    // The brackets are how VS Code's Markdown preview marks a locked tab.
    if (!this.isDisposed) this.panel.title = `${this.pinned ? '[Preview]' : 'Preview'} ${fileNameOf(this.asset)}`;
  }

  protected post(message: HostMessage): void {
    void this.panel.webview.postMessage(message);
  }
}

/** The storm view in a visual editor's tab, whose webview has other messages too. */
export class EmbeddedPreview extends StormFeed {
  constructor(panel: WebviewPanel, asset: Uri, surroundings: Surroundings) {
    super(panel, asset, surroundings);
    panel.webview.onDidReceiveMessage((data: Embedded<PreviewMessage>) => {
      if (data.type === 'stormView') this.receive(data.message);
    });
  }

  protected post(message: HostMessage): void {
    void this.panel.webview.postMessage({ type: 'stormView', message } satisfies Embedded<HostMessage>);
  }
}
