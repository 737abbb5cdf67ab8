import { isError, type Problem } from '../../schemas/problem';
import { AssetIndex } from '../../schemas/workspace/asset-index';
import { Documents } from './documents';
import { HostTree } from './host-tree';
import { Patrol } from './patrol';
import type { Host } from './protocol';

/** Enough reads under way to hide the round trip of each. */
const lanes = 48;
/** A write is often several events: truncate and fill, or delete and create. */
const gatherMs = 30;
/** The host takes this many files and problems in a few milliseconds. */
const batchSize = 200;

/** The editor shows no more of one file. */
const mostProblems = 1000;

function mostTelling(problems: Problem[]): Problem[] {
  if (problems.length <= mostProblems) return problems;
  return problems.toSorted((a, b) => Number(isError(b)) - Number(isError(a))).slice(0, mostProblems);
}

/** The index of the editor's files. It catches up soon after any news, and has the host show the problems. */
export class LiveIndex {
  readonly documents = new Documents();
  readonly tree: HostTree;
  private readonly patrol: Patrol;
  readonly index: AssetIndex;
  private timer: ReturnType<typeof setTimeout> | undefined;
  private shownRevision = 0;

  constructor(private readonly host: Host) {
    this.patrol = new Patrol(host);
    this.tree = new HostTree(host, this.documents, this.patrol);
    this.index = new AssetIndex(this.tree, lanes);
    this.patrol.start(
      this.tree,
      () => this.index.otherFiles(),
      (file) => this.noteFiles([file], [], []),
    );
  }

  noteFiles(created: string[], changed: string[], deleted: string[]): void {
    for (const file of created) this.patrol.created.add(file);
    for (const file of [...created, ...deleted]) this.index.noteMoved(file);
    for (const file of changed) this.index.noteEdited(file);
    this.timer ??= setTimeout(() => void this.current().catch(console.error), gatherMs);
  }

  /** The index, once it has taken in all that it has been told. */
  async current(): Promise<AssetIndex> {
    clearTimeout(this.timer);
    this.timer = undefined;
    const created = [...this.patrol.created];
    await this.index.update();
    for (const file of created) this.patrol.created.delete(file);
    return this.show();
  }

  /** The index, once it is right for the open documents. That does not wait for a check of the whole workspace. */
  async currentForDocuments(): Promise<AssetIndex> {
    await this.index.updateTyped();
    return this.show();
  }

  private async show(): Promise<AssetIndex> {
    const { index } = this;
    const isNew = index.revision !== this.shownRevision;
    this.shownRevision = index.revision;
    const files = index.problems.takeChanges();
    while (files.length > 0) {
      const batch: [string, Problem[]][] = [];
      for (let size = 0; size < batchSize && files.length > 0;) {
        const file = files.pop() as string;
        const problems = mostTelling(index.problems.of(file));
        batch.push([file, problems]);
        size += 1 + problems.length;
      }
      await this.host.showProblems(batch);
    }
    if (isNew) await this.host.noteChecked();
    return index;
  }
}
