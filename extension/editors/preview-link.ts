import type { TextDocument, WebviewPanel } from 'vscode';
import { EditError, type Intent } from '../../schemas/edit/intent';
import { isPaintKind, type VisualKind } from '../../schemas/editor-protocol';
import type { Playhead } from '../preview/staging';
import type { Previews } from '../preview/start';
import { EditQueue } from './edit-queue';

/** Makes previews show what one visual editor does, ahead of any save, for as long as its tab is open. */
export class PreviewLink {
  private playhead?: Playhead;
  private isDrafting = false;

  constructor(
    private readonly kind: VisualKind,
    private readonly document: TextDocument,
    private readonly panel: WebviewPanel,
    private readonly previews: Previews,
  ) {
    const { uri } = document;
    const following = previews.followUnsaved(uri);
    if (!isPaintKind(kind)) previews.embed(panel, uri);
    panel.onDidChangeViewState(() => this.playhead && this.showPlayhead(this.playhead));
    panel.onDidDispose(() => {
      following.dispose();
      if (this.playhead) previews.showPlayhead(uri, undefined);
      void EditQueue.of(document).run(() => this.showDraft(undefined));
    });
  }

  /** Without an intent, the gesture is over. */
  showDraft(intent: Intent | undefined): void {
    if (!intent && !this.isDrafting) return;
    this.isDrafting = intent !== undefined;
    try {
      const draft =
        intent && (!isPaintKind(this.kind) ? { text: EditQueue.of(this.document).textAfter(intent) } : { intent });
      this.previews.showDraft(this.document.uri, draft);
    } catch (error) {
      // The text has changed under the gesture. If it still does not fit on release, the editor says so then.
      if (!(error instanceof EditError)) throw error;
    }
  }

  showPlayhead(playhead: Playhead): void {
    this.playhead = playhead;
    this.previews.showPlayhead(this.document.uri, this.panel.visible ? playhead : undefined);
  }
}
