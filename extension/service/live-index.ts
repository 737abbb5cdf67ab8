import { isError, type Problem } from '../../schemas/problem';
import { AssetIndex } from '../../schemas/workspace/asset-index';
import { Documents } from './documents';
import { HostTree } from './host-tree';
import { Patrol } from './patrol';
import type { Host } from './protocol';

/** Enough reads under way to hide the round trip of each. */
const lanes = 16;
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
  private readonly index: AssetIndex;
  private timer: ReturnType<typeof setTimeout> | undefined;
  private caughtUp = Promise.resolve();

  constructor(private readonly host: Host) {
    this.patrol = new Patrol(host);
    this.tree = new HostTree(host, this.documents, this.patrol);
    this.index = new AssetIndex(this.tree, lanes);
    this.patrol.start(
      this.tree,
      () => this.index.otherFiles(),
      (changed) => this.noteFiles(changed, [], []),
    );
  }

  tell(news: (index: AssetIndex) => void, waitMs = 0): void {
    news(this.index);
    this.timer ??= setTimeout(() => void this.current().catch(console.error), waitMs);
  }

  noteFiles(created: string[], changed: string[], deleted: string[]): void {
    for (const file of created) this.patrol.created.add(file);
    this.tell((index) => {
      for (const file of [...created, ...deleted]) index.noteMoved(file);
      for (const file of changed) index.noteEdited(file);
    }, gatherMs);
  }

  /** The index, once it has taken in all that it has been told. */
  async current(): Promise<AssetIndex> {
    if (this.timer !== undefined) {
      clearTimeout(this.timer);
      this.timer = undefined;
      const catchUp = (): Promise<void> => this.catchUp();
      this.caughtUp = this.caughtUp.then(catchUp, catchUp);
    }
    await this.caughtUp;
    return this.index;
  }

  private async catchUp(): Promise<void> {
    const created = [...this.patrol.created];
    const checked = await this.index.update();
    for (const file of created) this.patrol.created.delete(file);
    let batch: [string, Problem[]][] = [];
    let size = 0;
    for (const file of this.index.problems.takeChanges()) {
      const problems = mostTelling(this.index.problems.of(file));
      if (size > 0 && size + problems.length >= batchSize) {
        await this.host.showProblems(batch);
        [batch, size] = [[], 0];
      }
      batch.push([file, problems]);
      size += 1 + problems.length;
    }
    if (size > 0) await this.host.showProblems(batch);
    if (checked > 0) await this.host.noteChecked();
  }
}
