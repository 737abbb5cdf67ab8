/** Turns the samples of a pointer into the few points of a stroke, as they come. No DOM. */
import { limits } from '../../../schemas/limits';
import { clamp } from '../../../schemas/math';
import { pointRanges, type Point } from '../../../schemas/paint/strokes';
import { roundTo } from '../../controls/number-scale';

/** How far the path may stray from the samples, in brush radii. The edge of a soft brush is ten times as wide. */
const slack = 0.05;
const pressureSlack = 0.05;
/** Bounds the work for one sample, on a path that is slow and straight. */
const longestRun = 256;

export class StrokePath {
  private kept: Point[] = [];
  /** The samples since the last point that was kept. */
  private run: Point[] = [];
  private readonly tolerance: number;

  /** Both are shares of the side of the surface. `pixel` is how exact a sample is. */
  constructor(
    private readonly radius: number,
    private readonly pixel: number,
  ) {
    this.tolerance = Math.max(slack * radius, pixel);
  }

  add([x, y, pressure = 1]: Point): void {
    const sample: Point = [clamp(x, ...pointRanges[0]), clamp(y, ...pointRanges[1]), pressure];
    const from = this.kept.at(-1);
    const previous = this.run.at(-1);
    if (!from) return void this.kept.push(sample);
    const last = previous ?? from;
    if (distance(last, sample) < this.pixel) {
      // A pen lands lightly, and presses harder before it moves.
      last[2] = Math.max(last[2] ?? 1, pressure);
      return;
    }
    if (previous && (this.run.length === longestRun || this.run.some((point) => this.strays(point, from, sample)))) {
      if (this.kept.length === limits.strokePoints - 1) this.kept = this.kept.filter((_, index) => index % 2 === 0);
      this.kept.push(previous);
      this.run = [];
    }
    this.run.push(sample);
  }

  /** As they are written: rounded, and with no pressure where it is full. */
  points(isStraight = false): Point[] {
    const all = [...this.kept, ...this.run.slice(-1)];
    const [before, last] = all.slice(-2);
    // A last twitch would give its direction to the whole round end of the stroke.
    const twitches = before && last && distance(before, last) < Math.min(this.radius / 2, 4 * this.tolerance);
    const dropped = isStraight ? all.length : Number(twitches ?? 0);
    const step = this.radius < 0.01 ? 0.0001 : 0.001;
    return all
      .filter((_, index) => index === 0 || index === all.length - 1 || index < all.length - 1 - dropped)
      .map(([x, y, pressure = 1]) => {
        const rounded = roundTo(pressure, 0.01);
        return rounded < 1 ? [roundTo(x, step), roundTo(y, step), rounded] : [roundTo(x, step), roundTo(y, step)];
      });
  }

  private strays([x, y, pressure = 1]: Point, [ax, ay, ap = 1]: Point, [bx, by, bp = 1]: Point): boolean {
    const along = ((x - ax) * (bx - ax) + (y - ay) * (by - ay)) / ((bx - ax) ** 2 + (by - ay) ** 2);
    const t = clamp(along || 0, 0, 1);
    const isOff = Math.hypot(x - ax - t * (bx - ax), y - ay - t * (by - ay)) > this.tolerance;
    return isOff || Math.abs(pressure - ap - t * (bp - ap)) > pressureSlack;
  }
}

function distance([ax, ay]: Point, [bx, by]: Point): number {
  return Math.hypot(bx - ax, by - ay);
}
