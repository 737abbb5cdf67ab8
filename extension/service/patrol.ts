import { assetKindOf } from '../../schemas/kinds';
import { foldersAbove, type FileTree, type FolderEntry } from '../../schemas/workspace/file-tree';
import type { FileFacts, Host } from './protocol';

const shortestRestMs = 1000;
/** The rest after a round, as a multiple of the time that it took. */
const restFactor = 50;

const stampOf = (facts: FileFacts | undefined): string => `${facts?.mtime} ${facts?.size}`;
const namesOf = (entries: FolderEntry[]): Set<string> =>
  new Set(entries.filter(({ name, isFolder }) => isFolder || assetKindOf(name)).map(({ name }) => name));

/**
 * Looks for changes on disk where no event would tell of them: in files outside the workspace, and in folders that are
 * new. On Linux, VS Code may never watch nested folders that were made in one go, as git makes them.
 */
export class Patrol {
  /** What has been reported as created since the index was last current. */
  readonly created = new Set<string>();
  private readonly stamps = new Map<string, string>();
  private readonly newFolders = new Map<string, Set<string>>();

  constructor(private readonly host: Pick<Host, 'stat' | 'entries'>) {}

  sawFile(file: string, facts: FileFacts | undefined): void {
    if (file.startsWith('file:')) this.stamps.set(file, stampOf(facts));
  }

  sawFolder(folder: string, entries: FolderEntry[]): void {
    if (this.created.size === 0 || this.newFolders.has(folder) || !folder.startsWith('file:')) return;
    const isNew = [folder, ...foldersAbove(folder)].some((path) => this.created.has(path));
    if (isNew) this.newFolders.set(folder, namesOf(entries));
  }

  /** `report` is given what has changed, among `files` and in the new folders. */
  start(tree: FileTree, files: () => string[], report: (changed: string[]) => void): void {
    const round = async (): Promise<void> => {
      const start = Date.now();
      const changed = await this.changesIn(tree, files());
      if (changed.length > 0) report(changed);
      setTimeout(round, Math.max(shortestRestMs, restFactor * (Date.now() - start)));
    };
    setTimeout(round, shortestRestMs);
  }

  private async changesIn(tree: FileTree, files: string[]): Promise<string[]> {
    const changed: string[] = [];
    for (const [folder, before] of this.newFolders) {
      const after = await this.host.entries(folder).then(namesOf, () => undefined);
      if (after) this.newFolders.set(folder, after);
      else this.newFolders.delete(folder);
      for (const name of new Set([...before, ...(after ?? [])])) {
        (before.has(name) === after?.has(name) ? files : changed).push(tree.child(folder, name));
      }
    }
    for (const file of files.filter((file) => this.stamps.has(file))) {
      const facts = await this.host.stat(file).catch(() => undefined);
      if (stampOf(facts) === this.stamps.get(file)) continue;
      this.sawFile(file, facts);
      changed.push(file);
    }
    return changed;
  }
}
