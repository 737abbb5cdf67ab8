import type { Quality } from './quality';

/** Milliseconds of work in a submit, which is far inside a driver's watchdog, and between two looks at the clock. */
const submitMs = 50;
const batchMs = 60;
/** A submit grows no larger than this many of a live frame's, in case the next tile is far costlier than the last. */
const mostGrowth = 16;

/** Learns how fast the GPU is, and keeps it fed without running far ahead of it. It has no effect on the picture. */
export class Pace {
  private readonly raysPerMs = new Map<Quality, number>();
  private lastBatch: Promise<void> = Promise.resolve();
  private idleSince = 0;

  constructor(private readonly queue: GPUQueue) {}

  raysPerSubmit(quality: Quality): number {
    const ofLiveFrame = quality.pixelsPerSubmit / quality.stride ** 2;
    const affordable = submitMs * (this.raysPerMs.get(quality) ?? 0);
    return Math.min(Math.max(affordable, ofLiveFrame), mostGrowth * ofLiveFrame);
  }

  samplesPerBatch(quality: Quality, pixels: number): number {
    return Math.max(Math.floor((batchMs * (this.raysPerMs.get(quality) ?? 0)) / pixels), 1);
  }

  /** Calls `submit`, which marches this many rays, and waits for the batch before it. */
  run(quality: Quality, rays: number, submit: () => void): Promise<void> {
    const submitted = performance.now();
    submit();
    const before = this.lastBatch;
    this.lastBatch = this.queue.onSubmittedWorkDone().then(
      () => {
        const now = performance.now();
        const started = Math.max(submitted, this.idleSince);
        const known = this.raysPerMs.get(quality) ?? Infinity;
        // A busy host hears of two batches at once, which makes the second look far too quick.
        this.raysPerMs.set(quality, Math.min(rays / Math.max(now - started, (now - submitted) / 3, 0.1), 8 * known));
        this.idleSince = now;
      },
      // Reading the picture fails too, and says why.
      () => undefined,
    );
    return before;
  }
}
