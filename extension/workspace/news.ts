/** Tells the service what happens to the workspace's folders, files and documents. */
import { Position, workspace, type Disposable, type TextDocument, type Uri } from 'vscode';
import type { TextDocumentContentChangeEvent } from 'vscode-json-languageservice';
import type { Root } from '../../schemas/workspace/search';
import { plainRange } from '../language/convert';
import { languageId } from '../language/names';
import type { Service } from '../service/protocol';
import { isAsset, isMaterial } from '../uris';

/** Characters. */
const longText = 2 * 2 ** 20;
const excludeSettings = ['files.exclude', 'search.exclude'];

export function currentRoots(): Root[] {
  return (workspace.workspaceFolders ?? []).map(({ uri }) => {
    const settings = workspace.getConfiguration(undefined, uri);
    // As in the editor's search, the second setting can switch off a glob of the first.
    const globs = Object.entries(Object.assign({}, ...excludeSettings.map((name) => settings.get(name))));
    return { folder: uri.toString(), excludes: globs.filter(([, isOn]) => isOn === true).map(([glob]) => glob) };
  });
}

export function reportFolders(service: Service): Disposable[] {
  const scan = (): void => void service.scan(currentRoots());
  scan();
  return [
    workspace.onDidChangeWorkspaceFolders(scan),
    workspace.onDidGrantWorkspaceTrust(scan),
    workspace.onDidChangeConfiguration(
      (change) => excludeSettings.some((name) => change.affectsConfiguration(name)) && scan(),
    ),
  ];
}

export function reportFiles(service: Service): Disposable[] {
  // Not only assets: a folder that comes or goes has one event, and its files have none.
  const watcher = workspace.createFileSystemWatcher('**');
  let news: Record<'created' | 'changed' | 'deleted', string[]> | undefined;
  const note = (what: keyof NonNullable<typeof news>, uri: Uri): void => {
    if (!news) {
      const batch = (news = { created: [], changed: [], deleted: [] });
      queueMicrotask(() => {
        news = undefined;
        void service.noteFiles(batch.created, batch.changed, batch.deleted);
      });
    }
    news[what].push(uri.toString());
  };
  return [
    watcher,
    watcher.onDidCreate((uri) => note('created', uri)),
    watcher.onDidChange((uri) => note('changed', uri)),
    watcher.onDidDelete((uri) => note('deleted', uri)),
    // What the editor does itself is known sooner, and also on a file system that sends no events.
    workspace.onDidCreateFiles(({ files }) => files.forEach((uri) => note('created', uri))),
    workspace.onDidDeleteFiles(({ files }) => files.forEach((uri) => note('deleted', uri))),
    workspace.onDidRenameFiles(({ files }) => {
      for (const { oldUri, newUri } of files) {
        note('deleted', oldUri);
        note('created', newUri);
      }
    }),
  ];
}

/** The old side of a diff is on a read-only file system of its own, and its faults are not the user's to mend. */
function isChecked({ uri, isUntitled }: TextDocument): boolean {
  return isAsset(uri) && (isUntitled || workspace.fs.isWritableFileSystem(uri.scheme) === true);
}

export function reportDocuments(service: Service): Disposable[] {
  const isOurs = (document: TextDocument): boolean =>
    document.languageId === languageId || isAsset(document.uri) || isMaterial(document.uri);
  const isUnsaved = ({ isDirty, isUntitled }: TextDocument): boolean => isDirty || isUntitled;
  const unsent = new Set<TextDocument>();
  const send = (document: TextDocument): void => {
    if (!unsent.delete(document) || document.isClosed) return;
    const { uri, version } = document;
    void service.openDocument(uri.toString(), version, document.getText(), isUnsaved(document), isChecked(document));
  };
  const open = (document: TextDocument): void => {
    if (!isOurs(document)) return;
    unsent.add(document);
    // The editor has just spent a while on a long text, so copying it is left for another turn.
    if (document.offsetAt(new Position(document.lineCount, 0)) < longText) send(document);
    else setTimeout(() => send(document), 50);
  };
  const change = (document: TextDocument, changes: TextDocumentContentChangeEvent[]): void => {
    if (unsent.has(document) || document.isClosed) return;
    const { uri, version } = document;
    void service.changeDocument(uri.toString(), version, changes, changes.length > 0 || isUnsaved(document));
  };
  workspace.textDocuments.forEach(open);
  return [
    workspace.onDidOpenTextDocument(open),
    // Saving and reverting come this way too, as a change of the dirty state.
    workspace.onDidChangeTextDocument(({ document, contentChanges }) => {
      if (!isOurs(document)) return;
      const changes = contentChanges.map(({ range, text }) => ({ range: plainRange(range), text }));
      change(document, changes);
      // A first keystroke comes before the document is marked dirty, and looks just like a reload from disk.
      if (changes.length > 0 && !isUnsaved(document))
        setTimeout(() => isUnsaved(document) || change(document, []), 100);
    }),
    workspace.onDidCloseTextDocument((document) => isOurs(document) && service.closeDocument(document.uri.toString())),
  ];
}
