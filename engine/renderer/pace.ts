import { clamp } from '../../schemas/math';
import type { Quality } from './quality';

/** Milliseconds of work in a submit, which is far inside a driver's watchdog, and between two looks at the clock. */
const submitMs = 50;
const batchMs = 40;
/** Work that is kept queued, so that the GPU is busy while the host encodes a picture. Cancelling waits for it. */
const aheadMs = 200;
/** A submit grows no larger than this many of a live frame's, in case the next tile is far costlier than the last. */
const mostGrowth = 8;
/** The weight that earlier batches keep. A busy host hears of several at once, so one alone tells little. */
const memory = 0.75;

/** Learns how fast the GPU is, and keeps it fed without running far ahead of it. It has no effect on the picture. */
export class Pace {
  private readonly totals = new Map<Quality, { rays: number; ms: number }>();
  private readonly queued: { done: Promise<void>; ms: number }[] = [];
  private idleSince = 0;

  constructor(private readonly queue: GPUQueue) {}

  raysPerSubmit(quality: Quality): number {
    const ofLiveFrame = quality.pixelsPerSubmit / quality.stride ** 2;
    return clamp(submitMs * this.raysPerMs(quality), ofLiveFrame, mostGrowth * ofLiveFrame);
  }

  samplesPerBatch(quality: Quality, pixels: number): number {
    return Math.max(Math.floor((batchMs * this.raysPerMs(quality)) / pixels), 1);
  }

  /** Calls `submit`, which marches this many rays, and waits until there is room for more. */
  async run(quality: Quality, rays: number, submit: () => void): Promise<void> {
    const submitted = performance.now();
    submit();
    const done = this.queue.onSubmittedWorkDone().then(
      () => this.note(quality, rays, submitted),
      // Reading the picture fails too, and says why.
      () => undefined,
    );
    this.queued.push({ done, ms: rays / this.raysPerMs(quality) });
    while (this.queued.slice(1).reduce((sum, { ms }) => sum + ms, 0) > aheadMs) await this.queued.shift()?.done;
  }

  private raysPerMs(quality: Quality): number {
    const { rays = 0, ms = 1 } = this.totals.get(quality) ?? {};
    return rays / ms;
  }

  private note(quality: Quality, rays: number, submitted: number): void {
    const now = performance.now();
    const ms = Math.max(now - Math.max(submitted, this.idleSince), 0.1);
    const known = this.totals.get(quality) ?? { rays: 0, ms: 0 };
    this.totals.set(quality, { rays: memory * known.rays + rays, ms: memory * known.ms + ms });
    this.idleSince = now;
  }
}
