import { count } from '../../schemas/wording';

export interface Progress {
  /** Of all the work, 0–1. */
  share: number;
  /** Frames that are written, that `resume` found already there, and in all. A still counts as one. */
  written: number;
  skipped: number;
  total: number;
  /** Undefined until there is enough to judge by. */
  secondsLeft?: number;
}

/** Seconds of steady work from which the rest is estimated. */
const shortestSample = 0.5;

/** Sums the frames that are under way, and estimates the time left. */
export class ProgressMeter {
  private readonly tally;
  private readonly shares = new Map<object, number>();
  /** The first sign of progress. What comes before it, such as compiling, is not done again. */
  private start?: { seconds: number; done: number };

  constructor(
    total: number,
    private readonly report: (progress: Progress) => void,
    private readonly clock: () => number = () => performance.now() / 1000,
  ) {
    this.tally = { written: 0, skipped: 0, total };
  }

  advance(frame: object, share: number): void {
    this.shares.set(frame, share);
    this.update();
  }

  finish(frame: object, outcome: 'written' | 'skipped'): void {
    this.shares.delete(frame);
    this.tally[outcome]++;
    this.update();
  }

  private update(): void {
    const { written, skipped, total } = this.tally;
    const done = [...this.shares.values()].reduce((sum, share) => sum + share, written);
    const seconds = this.clock();
    if (done > 0) this.start ??= { seconds, done };
    const [spent, gained] = this.start ? [seconds - this.start.seconds, done - this.start.done] : [0, 0];
    const secondsLeft = spent >= shortestSample && gained > 0 ? ((total - skipped - done) * spent) / gained : undefined;
    this.report({ ...this.tally, share: (done + skipped) / total, secondsLeft });
  }
}

/** Such as "42%, 50 of 120 frames, 1 min 10 s left". */
export function describeProgress({ share, written, skipped, total, secondsLeft }: Progress): string {
  return [
    `${Math.floor(100 * share)}%`,
    total > 1 && `${written + skipped} of ${count(total, 'frame')}`,
    secondsLeft !== undefined && share < 1 && `${duration(Math.ceil(secondsLeft))} left`,
  ]
    .filter(Boolean)
    .join(', ');
}

function duration(seconds: number): string {
  const minutes = Math.floor(seconds / 60);
  if (minutes >= 60) return `${Math.floor(minutes / 60)} h ${minutes % 60} min`;
  return minutes > 0 ? `${minutes} min ${seconds % 60} s` : `${seconds} s`;
}
