import { EventEmitter, workspace, type Event, type ExtensionContext, type Uri } from 'vscode';
import { assetKindNames, assetKinds, type AssetKindName } from '../../schemas/kinds';
import { AssetLoader } from '../../schemas/load';
import { WorkspaceFiles } from '../workspace-files';

/** The assets of the workspace. Answers take in every change up to the moment of the call. */
export interface WorkspaceIndex {
  /** In order of path. */
  assets(kind: AssetKindName): Promise<Uri[]>;
  /** The assets that lead to this file, directly or through others. */
  usersOf(file: Uri): Promise<Uri[]>;
  /** Fires when either answer may have changed. */
  onDidChange: Event<void>;
}

export function startWorkspace(context: ExtensionContext): WorkspaceIndex {
  const changes = new EventEmitter<void>();
  const watcher = workspace.createFileSystemWatcher('**/*.json');
  for (const on of [watcher.onDidCreate, watcher.onDidChange, watcher.onDidDelete]) on(() => changes.fire());
  context.subscriptions.push(changes, watcher);
  const assets = async (kind: AssetKindName): Promise<Uri[]> =>
    (await workspace.findFiles(`**/*${assetKinds[kind].suffix}`)).sort();
  return {
    assets,
    async usersOf(file) {
      const loader = new AssetLoader(new WorkspaceFiles(true));
      const users: Uri[] = [];
      for (const asset of (await Promise.all(assetKindNames.map(assets))).flat()) {
        if ((await loader.load(asset.toString())).dependencies.indexOf(file.toString()) > 0) users.push(asset);
      }
      return users;
    },
    onDidChange: changes.event,
  };
}
