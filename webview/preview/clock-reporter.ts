/** Tells the host where the playhead is: at once if it jumps, stops or passes an event, and otherwise now and then. */
import { effect, untracked } from '@preact/signals';
import type { ClockReport } from '../../schemas/protocol';
import type { PreviewModel } from './preview-model';

/** Seconds of play. */
const reportEvery = 0.1;

export class ClockReporter {
  readonly dispose: () => void;
  private last?: ClockReport;
  private seen?: number;

  constructor(
    private readonly model: PreviewModel,
    private readonly post: (report: ClockReport) => void,
  ) {
    this.dispose = effect(() => {
      const [time, isPlaying, order] = [model.time.value, model.isPlaying.value, model.order.value];
      const { last, seen } = this;
      const isJump = time !== seen && (seen === undefined || model.playedFrom === undefined);
      this.seen = time;
      const isNews = !last || isJump || isPlaying !== last.isPlaying || order !== last.order;
      untracked(() => (isNews || this.isDue(last.time, time)) && this.report(isJump));
    });
  }

  report(isJump = false): void {
    const { time, isPlaying, order } = this.model;
    this.post((this.last = { time: time.value, isJump, isPlaying: isPlaying.value, order: order.value }));
  }

  private isDue(from: number, to: number): boolean {
    return to - from >= reportEvery || this.model.timeline.value?.events(from, to).next().done === false;
  }
}
