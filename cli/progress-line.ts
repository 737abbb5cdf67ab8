import { describeProgress, type Progress } from '../engine/export/progress';

/** Progress on stderr: one line that is rewritten on a terminal, and a line every few seconds in a log. */
export class ProgressLine {
  private readonly intervalMs = process.stderr.isTTY ? 100 : 3000;
  private shownAt = -Infinity;

  show(progress: Progress): void {
    if (progress.share === 0 || performance.now() - this.shownAt < this.intervalMs) return;
    this.shownAt = performance.now();
    this.clear();
    process.stderr.write(describeProgress(progress) + (process.stderr.isTTY ? '' : '\n'));
  }

  clear(): void {
    if (process.stderr.isTTY) process.stderr.write('\r\x1b[K');
  }
}
