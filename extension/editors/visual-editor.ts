import { Disposable, TextDocumentSaveReason, Uri, workspace } from 'vscode';
import type { TextDocument, WebviewPanel } from 'vscode';
import { builtinPrefix } from '../../schemas/builtins';
import { withOwnership } from '../../schemas/edit/inheritance';
import type { Intent } from '../../schemas/edit/intent';
import { withText } from '../../schemas/edit/lineage';
import { loadContent } from '../../schemas/edit/load-content';
import type {
  EditId,
  EditorSnapshot,
  FromEditor,
  StormUnder,
  ToEditor,
  VisualKind,
} from '../../schemas/editor-protocol';
import { assetKinds } from '../../schemas/kinds';
import { diff } from '../../schemas/patch';
import { messageOf } from '../../schemas/wording';
import { FilesWatcher } from '../files-watcher';
import { fileNameOf } from '../uris';
import { loadWebviewPage } from '../webview-page';
import { WorkspaceFiles } from '../workspace-files';
import { EditQueue } from './edit-queue';
import { showFailure } from './messages';
import type { PreviewLink } from './preview-link';
import { isReadOnly, readOnlySettings } from './read-only';

/** VS Code gives up on a listener that delays a save by more than 1.5 s. */
const flushPatienceMs = 1000;

/** What an editor needs from the rest of the extension. */
export interface EditorServices {
  extensionUri: Uri;
  link: PreviewLink;
  /** Handles the messages that are not about the text. */
  act(editor: VisualEditor, message: FromEditor): Promise<unknown> | undefined;
}

const nameOf = (file: string): string => (file.startsWith(builtinPrefix) ? file : fileNameOf(Uri.parse(file)));

/** The host's side of one visual editor's tab: text goes out as snapshots, and intents come back. */
export class VisualEditor {
  private readonly queue: EditQueue;
  private snapshot?: Omit<EditorSnapshot, 'isVisible'>;
  private files = new WorkspaceFiles(true);
  private readonly watcher = new FilesWatcher(() => this.readAfresh());
  private storm?: StormUnder;
  private published?: EditorSnapshot;
  private revision = 0;
  private received?: EditId;
  private settled?: EditId;
  private isLoading = false;
  private isStale = false;
  private isDisposed = false;
  private onFlushed?: () => void;

  constructor(
    readonly kind: VisualKind,
    readonly document: TextDocument,
    readonly panel: WebviewPanel,
    private readonly services: EditorServices,
  ) {
    this.queue = EditQueue.of(document);
    const follow = (changed: TextDocument): void => {
      if (changed === document || this.watcher.includes(changed.uri)) this.refresh();
    };
    const subscriptions = Disposable.from(
      this.watcher,
      panel.webview.onDidReceiveMessage((message: FromEditor) => this.receive(message)?.catch(showFailure)),
      panel.onDidChangeViewState(() => this.publish()),
      workspace.onDidChangeTextDocument((change) => follow(change.document)),
      workspace.onDidCloseTextDocument(follow),
      workspace.onDidSaveTextDocument((saved) => {
        if (this.watcher.includes(saved.uri)) this.files.noteSaved(saved);
        follow(saved);
      }),
      workspace.onDidChangeConfiguration(
        (change) => readOnlySettings.some((setting) => change.affectsConfiguration(setting)) && this.refresh(),
      ),
      // Auto-save must not end a drag or take a number that is half typed.
      workspace.onWillSaveTextDocument((save) => {
        if (save.document === document && save.reason === TextDocumentSaveReason.Manual) save.waitUntil(this.flush());
      }),
    );
    panel.onDidDispose(() => {
      this.isDisposed = true;
      subscriptions.dispose();
    });
    loadWebviewPage(panel.webview, services.extensionUri, 'editors');
    this.refresh();
  }

  showStorm(storm: StormUnder | undefined): void {
    this.storm = storm;
    this.publish();
  }

  /** An edit that the host makes on the page's behalf. */
  commit(intent: Intent): Promise<void> {
    const { content } = this.snapshot ?? {};
    return this.queue.edit(content ? withOwnership(assetKinds[this.kind].root, content, intent) : intent);
  }

  /** Resolves once the text has everything that was half done in the page. */
  private async flush(): Promise<void> {
    await new Promise<void>((resolve) => {
      this.onFlushed = resolve;
      setTimeout(resolve, flushPatienceMs);
      this.post({ type: 'flush' });
    });
    await this.queue.run(() => undefined);
  }

  private receive(message: FromEditor): Promise<unknown> | undefined {
    switch (message.type) {
      case 'ready':
        return void this.publish({ isWhole: true });
      case 'ping':
        return void this.publish();
      case 'flushed':
        return void this.onFlushed?.();
      case 'edit':
        return void this.edit(message.id, message.intent);
      case 'draft':
        // In its turn, because a draft builds on the edits before it.
        return this.queue.run(() => this.services.link.showDraft(message.intent));
      case 'playhead':
        return void this.services.link.showPlayhead({ key: message.key, time: message.time });
      default:
        return this.services.act(this, message);
    }
  }

  /** A page sends an edit again until it is acknowledged, so each is taken once, and none before the one it follows. */
  private edit(id: EditId, intent: Intent): void {
    const last = this.received?.page === id.page ? this.received.number : 0;
    if (id.number > last + 1) return;
    this.post({ type: 'acknowledged', id });
    if (id.number <= last) return;
    this.received = id;
    this.queue.edit(intent).catch((error) => this.post({ type: 'refused', id, reason: messageOf(error) }));
    void this.queue.run(() => {
      this.settled = id;
      this.services.link.showDraft(undefined);
      this.refresh();
    });
  }

  private readAfresh(): void {
    this.files = new WorkspaceFiles(true);
    this.refresh();
  }

  /** However many changes come during a load, one more load follows. */
  private refresh(): void {
    this.isStale = true;
    if (this.isLoading || this.isDisposed) return;
    this.isLoading = true;
    void this.load()
      .catch(showFailure)
      .finally(() => {
        this.isLoading = false;
        if (this.isStale) this.refresh();
      });
  }

  private async load(): Promise<void> {
    const { document, kind } = this;
    // Read between edits, so that the snapshot says exactly which of them its text has.
    const { text, settled } = await this.queue.run(() => {
      this.isStale = false;
      return { text: document.getText(), settled: this.settled };
    });
    const file = document.uri.toString();
    const [{ content, lock, problems, dependencies }, readOnly] = await Promise.all([
      loadContent(kind, file, withText(this.files, file, text), nameOf),
      isReadOnly(document),
    ]);
    if (this.isDisposed) return;
    this.watcher.watch(dependencies.slice(1).map((dependency) => Uri.parse(dependency)));
    this.snapshot = {
      kind,
      name: fileNameOf(document.uri),
      isDirty: document.isDirty,
      lock: lock ?? (readOnly ? 'read-only' : undefined),
      content: content ?? this.snapshot?.content,
      problems,
      settled,
    };
    this.publish();
  }

  private publish({ isWhole = false } = {}): void {
    if (!this.snapshot) return;
    const snapshot = { ...this.snapshot, storm: this.storm, isVisible: this.panel.visible };
    const before = isWhole ? undefined : this.published;
    const revision = ++this.revision;
    this.published = snapshot;
    this.post(
      before ? { type: 'patch', patch: diff(before, snapshot), revision } : { type: 'snapshot', snapshot, revision },
    );
  }

  private post(message: ToEditor): void {
    if (!this.isDisposed) void this.panel.webview.postMessage(message);
  }
}
