import { identityOf, inOrder, type Problem } from '../problem';

/** The problems of each file. A fault is held once, for as long as any asset leads to it. */
export class ProblemLedger {
  private readonly byFile = new Map<string, Map<string, { problem: Problem; count: number }>>();
  private changedFiles = new Set<string>();

  /** Counts an asset's new problems in, and then its old ones out, so that those it still has are no change. */
  replace(before: Problem[], after: Problem[]): void {
    for (const problem of after) this.count(problem, 1);
    for (const problem of before) this.count(problem, -1);
  }

  of(file: string): Problem[] {
    return inOrder([...(this.byFile.get(file)?.values() ?? [])].map(({ problem }) => problem));
  }

  all(): Problem[] {
    return this.files().flatMap((file) => this.of(file));
  }

  /** Those with any problem, in order of path. */
  files(): string[] {
    return [...this.byFile.keys()].sort();
  }

  /** The files whose problems have changed since the last call. */
  takeChanges(): string[] {
    const files = [...this.changedFiles];
    this.changedFiles = new Set();
    return files;
  }

  private count(problem: Problem, step: 1 | -1): void {
    const entries = this.byFile.get(problem.file) ?? new Map<string, { problem: Problem; count: number }>();
    const identity = identityOf(problem);
    const entry = entries.get(identity) ?? { problem, count: 0 };
    if (entry.count === 0 || entry.count + step === 0) this.changedFiles.add(problem.file);
    entry.count += step;
    if (entry.count > 0) entries.set(identity, entry);
    else entries.delete(identity);
    if (entries.size > 0) this.byFile.set(problem.file, entries);
    else this.byFile.delete(problem.file);
  }
}
