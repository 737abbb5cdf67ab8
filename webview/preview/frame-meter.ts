import { signal } from '@preact/signals';
import type { QualityName } from '../../schemas/preview-options';
import type { Size } from './picture-size';

export interface FrameReport extends Size {
  quality: QualityName;
  /** From submission to completion, less any wait behind the frame before. */
  frameMs: number;
  phase: 'moving' | 'refining' | 'converged';
}

const reportEveryMs = 300;

/** Averages finished frames into a report that changes slowly enough to be read. */
export class FrameMeter {
  readonly report = signal<FrameReport | undefined>(undefined);
  private unreported: FrameReport[] = [];
  private reportedAt = -Infinity;

  /** A frame has been submitted, so the picture is no longer the converged one. */
  resume(): void {
    const report = this.report.value;
    if (report?.phase === 'converged') this.report.value = { ...report, phase: 'moving' };
  }

  add(frame: FrameReport, nowMs: number): void {
    this.unreported.push(frame);
    if (nowMs - this.reportedAt < reportEveryMs) return;
    this.reportedAt = nowMs;
    this.publish(frame.phase);
  }

  converge(): void {
    this.publish('converged');
  }

  private publish(phase: FrameReport['phase']): void {
    const frames = this.unreported.splice(0);
    const last = frames.at(-1) ?? this.report.value;
    if (!last) return;
    const frameMs = frames.reduce((sum, frame) => sum + frame.frameMs, 0) / frames.length || last.frameMs;
    this.report.value = { ...last, frameMs, phase };
  }
}
