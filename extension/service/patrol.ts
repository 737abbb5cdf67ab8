import { assetKindOf } from '../../schemas/kinds';
import { foldersAbove, type FileTree, type FolderEntry } from '../../schemas/workspace/file-tree';
import type { FileFacts, Host } from './protocol';

const restMs = 1000;
/** How many files or folders are looked at between rests. */
const stretch = 20;

const rest = (): Promise<void> => new Promise((resolve) => setTimeout(resolve, restMs));

/** Goes through the items again and again. */
async function forever<Item>(items: () => Iterable<Item>, visit: (item: Item) => Promise<void>): Promise<never> {
  for (;;) {
    await rest();
    let visited = 0;
    for (const item of items()) {
      await visit(item);
      if (++visited % stretch === 0) await rest();
    }
  }
}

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

  /** `report` is told what has changed, among `files` and in the new folders. */
  start(tree: FileTree, files: () => string[], report: (file: string) => void): void {
    const visitFile = async (file: string): Promise<void> => {
      if (!this.stamps.has(file)) return;
      const facts = await this.host.stat(file).catch(() => undefined);
      if (stampOf(facts) === this.stamps.get(file)) return;
      this.sawFile(file, facts);
      report(file);
    };
    const visitFolder = async ([folder, before]: [string, Set<string>]): Promise<void> => {
      const after = await this.host.entries(folder).then(namesOf, () => undefined);
      if (after) this.newFolders.set(folder, after);
      else this.newFolders.delete(folder);
      for (const name of [...before, ...(after ?? [])]) {
        if (before.has(name) !== after?.has(name)) report(tree.child(folder, name));
      }
    };
    const inNewFolders = (): string[] =>
      [...this.newFolders].flatMap(([folder, names]) => [...names].map((name) => tree.child(folder, name)));
    void forever(files, visitFile);
    void forever(inNewFolders, visitFile);
    void forever(() => this.newFolders, visitFolder);
  }
}
