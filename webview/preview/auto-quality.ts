/**
 * The `auto` quality: a ladder of quality levels and picture sizes, climbed by measured frame time.
 *
 * Every step restarts accumulation, so steps are few. It decides on medians, leaves a dead band between going down
 * and going up, and stays away from a rung that proved too slow for twice as long each time that it does.
 */
import { percentile } from '../../engine/bench/statistics';
import { qualityNames, type QualityName } from '../../schemas/preview-options';

export interface Rung {
  quality: QualityName;
  /** The picture is scaled down to at most this many pixels. */
  pixels: number;
}

/** Each rung costs about twice the one below. */
export const ladder: readonly Rung[] = [
  { quality: 'low', pixels: 160 * 90 },
  { quality: 'low', pixels: 224 * 126 },
  { quality: 'low', pixels: 320 * 180 },
  { quality: 'low', pixels: 448 * 252 },
  { quality: 'low', pixels: 640 * 360 },
  { quality: 'medium', pixels: 640 * 360 },
  { quality: 'medium', pixels: 896 * 504 },
  { quality: 'high', pixels: 896 * 504 },
  { quality: 'high', pixels: 1280 * 720 },
  { quality: 'high', pixels: 1920 * 1080 },
  { quality: 'high', pixels: 2560 * 1440 },
  { quality: 'high', pixels: 3840 * 2160 },
];

const top = ladder.length - 1;
/** Software aims above the 10 that it is to hold: its frames go singly, and each waits for the display. */
const adapters = { software: { start: 1, fps: 14 }, hardware: { start: 9, fps: 30 } };
/** A lower `maxFps` gives a frame no more time than this does. */
const leastFps = 10;
/** How many rungs higher a still picture is drawn. */
const refinement = 3;
/** The first frames on a rung pay for allocation and for filling caches. */
const warmUpFrames = 2;
const framesToGoDown = 3;
const framesToGoUp = 15;
const firstBanMs = 10_000;

export class AutoQuality {
  private index: number;
  private readonly ceiling: number;
  private readonly fps: number;
  private frameTimes: number[] = [];
  private readonly bans = new Map<number, { untilMs: number; lengthMs: number }>();

  /** `failed` is what was being drawn when a device was lost; this one then stays well below it. */
  constructor(
    readonly isSoftware: boolean,
    failed?: Rung,
  ) {
    const { start, fps } = adapters[isSoftware ? 'software' : 'hardware'];
    const rank = ({ quality }: Rung): number => qualityNames.indexOf(quality);
    this.ceiling = failed
      ? Math.max(ladder.findLastIndex((rung) => rank(rung) <= rank(failed) && rung.pixels <= failed.pixels) - 1, 0)
      : top;
    this.index = Math.min(start, this.ceiling);
    this.fps = fps;
  }

  /** The rung for a picture in motion. */
  get moving(): Rung {
    return this.rungAt(this.index);
  }

  /** The rung for a picture that has stopped changing. */
  get still(): Rung {
    return this.rungAt(this.index + refinement);
  }

  /** Learns from a frame that was drawn in motion. */
  record(frameMs: number, nowMs: number, maxFps: number): void {
    const budgetMs = 1000 / Math.min(this.fps, Math.max(maxFps, leastFps));
    this.frameTimes = [...this.frameTimes, frameMs].slice(-(warmUpFrames + framesToGoUp));
    const measured = this.frameTimes.slice(warmUpFrames);
    const load = percentile(measured.slice(-framesToGoDown), 0.5) / budgetMs;
    if (measured.length >= framesToGoDown && load > 1.2 && this.index > 0) {
      const index = Math.max(this.index - Math.ceil(Math.log2(load)), 0);
      const lengthMs = 2 * (this.bans.get(index + 1)?.lengthMs ?? firstBanMs / 2);
      this.bans.set(index + 1, { untilMs: nowMs + lengthMs, lengthMs });
      this.moveTo(index);
    } else if (
      measured.length === framesToGoUp &&
      percentile(measured, 0.5) < budgetMs / 2 &&
      this.index < this.ceiling
    ) {
      if (nowMs >= (this.bans.get(this.index + 1)?.untilMs ?? 0)) this.moveTo(this.index + 1);
    }
  }

  private moveTo(index: number): void {
    this.index = index;
    this.frameTimes = [];
  }

  private rungAt(index: number): Rung {
    return ladder[Math.min(index, this.ceiling)] as Rung;
  }
}
