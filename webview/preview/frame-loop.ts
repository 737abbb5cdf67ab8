/** Decides when to draw and how large. It sleeps while the preview is hidden or its picture has converged. */
import { effect, untracked } from '@preact/signals';
import type { FrameRequest } from '../../engine/renderer/renderer';
import { clamp } from '../../schemas/math';
import type { DrawnScene } from '../../schemas/protocol';
import type { AutoQuality, Rung } from './auto-quality';
import { FrameMeter } from './frame-meter';
import { pictureSize } from './picture-size';
import type { PreviewModel } from './preview-model';

export interface Painter {
  /** False while the shaders that it needs compile. The loop must be restarted when they have. */
  isPrepared(request: FrameRequest): boolean;
  isConverged(request: FrameRequest): boolean;
  /** Submits one picture, of this many frames' samples, before it returns. Resolves when the GPU has finished it. */
  paint(request: FrameRequest, samples: number): Promise<void>;
}

/** How long nothing must change before a picture counts as still: enough for a small one to fill in first. */
const stillAfterMs = 1500;
/** Frames faster than this overlap, to keep the GPU busy. Slower ones go singly, so that input never waits for two. */
const overlapUnderMs = 25;
/** Animation frames come a little early or late, which must not halve a rate that matches the display's. */
const timingSlackMs = 2;
/** A picture at rest takes in the samples of several frames between two showings, for about this long. */
const batchMs = { software: 250, hardware: 12 };
const longestBatch = 16;
const restAfterMs = 300;

export class FrameLoop {
  readonly meter = new FrameMeter();
  /** What the latest frame cost, as a place on the ladder. */
  lastRung?: Rung;
  private inFlight = 0;
  private animationFrame = 0;
  private isStopped = false;
  private isStill = false;
  private changedAt = 0;
  private nextFrameAt = 0;
  private finishedAt = 0;
  private lastFrameMs = Infinity;
  private lastPainted?: FrameRequest;
  private playedUntil?: number;
  private drawnRevision?: number;
  private readonly stopWatching: (() => void)[];

  constructor(
    private readonly model: PreviewModel,
    private readonly painter: Painter,
    private readonly auto: AutoQuality,
    private readonly onDrawn: (drawn: DrawnScene) => void,
  ) {
    const watch = (read: () => unknown, act: () => void): (() => void) =>
      effect(() => {
        read();
        untracked(act);
      });
    const { scene, time, camera, space, view, quality, snapshot, isPlaying, isScrubbing } = model;
    this.stopWatching = [
      watch(
        () => [scene.value, time.value, camera.value, space.value, view.value, quality.value],
        () => this.restart(),
      ),
      watch(
        () => [snapshot.value, isPlaying.value, isScrubbing.value],
        () => {
          if (!this.isTimeRunning()) this.playedUntil = undefined;
          // An edit does not wait for the next animation frame.
          if (this.hasUndrawnEdit()) queueMicrotask(() => this.step());
          this.wake();
        },
      ),
    ];
  }

  /** Draws afresh, because something has changed. */
  restart(): void {
    this.changedAt = performance.now();
    this.wake();
  }

  stop(): void {
    this.isStopped = true;
    for (const stop of this.stopWatching) stop();
  }

  private wake(): void {
    this.animationFrame ||= requestAnimationFrame(() => {
      this.animationFrame = 0;
      this.step();
    });
  }

  private isTimeRunning(): boolean {
    const { isPlaying, isScrubbing, snapshot } = this.model;
    return isPlaying.value && !isScrubbing.value && snapshot.value?.visible === true;
  }

  private hasUndrawnEdit(): boolean {
    return this.model.loaded.value?.revision !== this.drawnRevision;
  }

  private step(): void {
    const snapshot = this.model.snapshot.value;
    const wanted = this.request();
    if (this.isStopped || !snapshot?.visible || !wanted || !this.painter.isPrepared(wanted)) return;
    const isUrgent = this.hasUndrawnEdit();
    const mayOverlap = isUrgent || this.lastFrameMs * this.samplesFor(wanted) < overlapUnderMs;
    // The frame that finishes wakes the loop again.
    if (this.inFlight >= (mayOverlap ? 2 : 1)) return;
    const now = performance.now();
    if (!isUrgent && now < this.nextFrameAt - timingSlackMs) return this.wake();

    if (this.isTimeRunning()) this.play(now);
    this.isStill = !this.isTimeRunning() && now - this.changedAt > stillAfterMs;
    const request = this.request() as FrameRequest;
    if (isUrgent || !this.painter.isConverged(request)) {
      const intervalMs = 1000 / snapshot.settings.maxFps;
      this.nextFrameAt = Math.max(Math.min(this.nextFrameAt, now + timingSlackMs), now - intervalMs / 2) + intervalMs;
      void this.draw(request, snapshot.settings.maxFps);
    } else if (!this.isTimeRunning() && (this.isStill || this.model.quality.value !== 'auto')) {
      if (this.inFlight === 0) this.meter.converge();
      return;
    }
    this.wake();
  }

  private play(now: number): void {
    // After a long gap, as when the whole window was out of sight, time goes on from where it was.
    this.model.playOn(Math.min(now - (this.playedUntil ?? now), 2000) / 1000);
    this.playedUntil = now;
  }

  /** What is to be drawn now, once there is a scene and room for it. */
  request(): FrameRequest | undefined {
    const { model, auto } = this;
    const [scene, camera, space] = [model.scene.value, model.camera.value, model.space.value];
    if (!scene || !camera || !space) return undefined;
    const choice = model.quality.value;
    const { quality, pixels } = choice !== 'auto' ? { quality: choice } : this.isStill ? auto.still : auto.moving;
    const size = pictureSize(space, pixels);
    return { scene, camera, time: model.time.value, view: model.view.value, quality, ...size };
  }

  private isRepeat(request: FrameRequest): boolean {
    return (Object.keys(request) as (keyof FrameRequest)[]).every((key) => request[key] === this.lastPainted?.[key]);
  }

  private samplesFor(request: FrameRequest): number {
    // The gap between two moves of a drag is not rest.
    if (!this.isRepeat(request) || performance.now() - this.changedAt < restAfterMs) return 1;
    const budgetMs = batchMs[this.auto.isSoftware ? 'software' : 'hardware'];
    return clamp(Math.floor(budgetMs / this.lastFrameMs), 1, longestBatch);
  }

  private async draw(request: FrameRequest, maxFps: number): Promise<void> {
    const { width, height, quality } = request;
    const startedAt = performance.now();
    const isMoving = !this.isStill;
    const samples = this.samplesFor(request);
    // A frame at rest does more work than one in motion.
    const isAutoMoving = isMoving && !this.isRepeat(request) && this.model.quality.value === 'auto';
    this.lastPainted = request;
    this.lastRung = { quality, pixels: width * height };
    this.inFlight++;
    this.meter.resume();
    const finished = this.painter.paint(request, samples);
    const revision = this.model.loaded.value?.revision ?? 0;
    if (revision !== this.drawnRevision) this.onDrawn({ revision, submittedAt: Date.now() });
    this.drawnRevision = revision;

    await finished;
    const now = performance.now();
    const frameMs = (now - Math.max(startedAt, this.finishedAt)) / samples;
    this.finishedAt = now;
    this.lastFrameMs = frameMs;
    this.inFlight--;
    if (isAutoMoving) this.auto.record(frameMs, now, maxFps);
    this.meter.add({ width, height, quality, frameMs, phase: isMoving ? 'moving' : 'refining' }, now);
    if (this.hasUndrawnEdit()) this.step();
    this.wake();
  }
}
