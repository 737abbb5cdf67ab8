import { Disposable, Uri, workspace, type TextDocument } from 'vscode';
import { loadAsset, type LoadResult } from '../schemas/load';
import { Debounce } from './debounce';
import { FilesWatcher } from './files-watcher';
import { previewSection, reloadsOnType } from './settings';
import { WorkspaceFiles } from './workspace-files';

const typingPauseMs = 60;

/** Loads an asset, and loads it again whenever it or a file that it refers to may have changed. */
export class LiveAsset {
  private latestLoad = 0;
  private files = new WorkspaceFiles(reloadsOnType());
  private readonly watcher = new FilesWatcher(() => this.readAfresh());
  private readonly afterTyping = new Debounce(typingPauseMs, () => void this.load());
  private readonly subscriptions: Disposable;

  constructor(
    readonly uri: Uri,
    private readonly onLoad: (result: LoadResult) => void,
  ) {
    const onEdit = (document: TextDocument): void => {
      if (this.watcher.includes(document.uri) && (reloadsOnType() || document.isUntitled)) this.afterTyping.schedule();
    };
    this.subscriptions = Disposable.from(
      this.watcher,
      this.afterTyping,
      // The watcher reports a save too, but later, and then every file is read again.
      workspace.onDidSaveTextDocument((document) => {
        if (!this.watcher.includes(document.uri)) return;
        this.files.noteSaved(document);
        void this.load();
      }),
      workspace.onDidChangeTextDocument(({ document }) => onEdit(document)),
      workspace.onDidCloseTextDocument(onEdit),
      workspace.onDidChangeConfiguration(
        (change) => change.affectsConfiguration(`${previewSection}.reload`) && this.readAfresh(),
      ),
    );
    this.watcher.watch([uri]);
    void this.load();
  }

  dispose(): void {
    this.latestLoad++;
    this.subscriptions.dispose();
  }

  private readAfresh(): void {
    this.files = new WorkspaceFiles(reloadsOnType());
    void this.load();
  }

  private async load(): Promise<void> {
    const thisLoad = ++this.latestLoad;
    const result = await loadAsset(this.uri.toString(), this.files);
    if (thisLoad !== this.latestLoad) return;
    this.watcher.watch(result.dependencies.map((file) => Uri.parse(file)));
    this.onLoad(result);
  }
}
