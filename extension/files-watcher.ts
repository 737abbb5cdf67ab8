import { Disposable, RelativePattern, workspace, type Uri } from 'vscode';
import { Debounce } from './debounce';
import { folderOf } from './uris';

/** A write is often several events: truncate and fill, or delete and create. */
const quietMs = 30;
const checkEveryMs = 1000;

/** Some file systems ignore case. Where one does not, the worst outcome is a needless report. */
const keyOf = (uri: Uri): string => uri.toString().toLowerCase();

function stampOf(file: Uri): Thenable<string> {
  return workspace.fs.stat(file).then(
    ({ mtime, size }) => `${mtime} ${size}`,
    () => 'missing',
  );
}

/**
 * Reports that one of a few files may have changed on disk, inside the workspace or not.
 *
 * File events are quick but not complete. None comes for the files in a folder that is moved or deleted, and on Linux
 * none may ever come from nested folders that were made in one go, as git makes them. So the files' times and sizes
 * are compared once a second as well.
 */
export class FilesWatcher {
  private files: Uri[] = [];
  private stamps = '';
  private watchers = Disposable.from();
  private isDisposed = false;
  private readonly report: Debounce;
  private readonly nextCheck = new Debounce(checkEveryMs, () => void this.check());

  constructor(onChange: () => void) {
    this.report = new Debounce(quietMs, onChange);
    this.nextCheck.schedule();
  }

  watch(files: Uri[]): void {
    if (files.join() === this.files.join()) return;
    this.files = files;
    const folders = new Map(files.map(folderOf).map((folder) => [keyOf(folder), folder]));
    this.watchers.dispose();
    this.watchers = Disposable.from(...[...folders.values()].map((folder) => this.watchFolder(folder)));
  }

  includes(file: Uri): boolean {
    return this.files.some((watched) => keyOf(watched) === keyOf(file));
  }

  dispose(): void {
    this.isDisposed = true;
    Disposable.from(this.watchers, this.report, this.nextCheck).dispose();
  }

  private watchFolder(folder: Uri): Disposable {
    const watcher = workspace.createFileSystemWatcher(new RelativePattern(folder, '*'));
    // Atomic saves and git arrive as "create".
    const events = [watcher.onDidChange, watcher.onDidCreate, watcher.onDidDelete];
    return Disposable.from(watcher, ...events.map((on) => on((uri) => this.includes(uri) && this.report.schedule())));
  }

  private async check(): Promise<void> {
    const stamps = (await Promise.all(this.files.map(stampOf))).join();
    if (this.isDisposed) return;
    if (stamps !== this.stamps) this.report.schedule();
    this.stamps = stamps;
    this.nextCheck.schedule();
  }
}
