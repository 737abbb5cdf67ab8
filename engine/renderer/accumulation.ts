import type { Vec2 } from '../../schemas/field';
import type { Quality } from './quality';

/** How a frame differs from the one before: not at all, by motion that can be followed, or by a cut or an edit. */
export type Change = 'none' | 'motion' | 'cut';

/** As the reconstruct shader numbers them. */
const historyUses: Change[] = ['cut', 'motion', 'none'];

/** The order in which a block's pixels are marched: each as far as can be from those just before it. */
const visitOrders = {
  1: [0],
  3: [4, 0, 8, 2, 6, 1, 7, 3, 5],
  4: [5, 15, 7, 13, 0, 10, 2, 8, 4, 14, 6, 12, 1, 11, 3, 9],
};

/** Irrational steps, one for each dimension that is sampled. The jitter's pair is Roberts's R2 sequence. */
const jitterSteps: Vec2 = [0.7548776662, 0.569840291];
const noiseSteps = [Math.SQRT2 - 1, (Math.sqrt(5) - 1) / 2, Math.sqrt(3) - 1, Math.sqrt(7) - 2];

/** In motion, samples stay nearer their pixel's centre: reprojection blurs enough. */
const movingJitter = 0.6;

/** Where a frame samples, and how its samples join the earlier ones. */
export interface Sampling {
  cell: Vec2;
  jitter: Vec2;
  noiseShift: number[];
  change: Change;
  historyUse: number;
  freshWeight: number;
  isAtRest: boolean;
}

export function framesToConverge({ stride, samples }: Quality): number {
  return stride * stride * samples;
}

/** Counts frames since the last cut, and since the last motion. */
export class Accumulation {
  private sinceCut = 0;
  private stillFrames = 0;
  private hasMoved = false;

  isComplete(quality: Quality): boolean {
    return this.stillFrames >= framesToConverge(quality);
  }

  next(given: Change, quality: Quality): Sampling {
    const change = given === 'motion' && quality.freshWeight === undefined ? 'cut' : given;
    if (change === 'cut') this.sinceCut = 0;
    if (change !== 'none') {
      this.stillFrames = 0;
      this.hasMoved = change === 'motion';
    }
    const order = visitOrders[quality.stride];
    const isMoving = change === 'motion';
    const visit = Math.floor((isMoving ? this.sinceCut : this.stillFrames++) / order.length);
    const cell = order[this.sinceCut++ % order.length] ?? 0;
    const meanWeight = 1 / (visit + 1);
    // On coming to rest, the first sample shares its place with the history, which spares a flash of noise.
    const restWeight = this.hasMoved ? Math.min(meanWeight, 0.5) : meanWeight;
    const freshWeight = isMoving ? Math.max(meanWeight, quality.freshWeight ?? 1) : restWeight;
    const jitter = (step: number): number => (((0.5 + visit * step) % 1) - 0.5) * (isMoving ? movingJitter : 1);
    return {
      cell: [cell % quality.stride, Math.floor(cell / quality.stride)],
      jitter: [jitter(jitterSteps[0]), jitter(jitterSteps[1])],
      noiseShift: noiseSteps.map((step) => (visit * step) % 1),
      change,
      historyUse: historyUses.indexOf(change),
      freshWeight,
      isAtRest: change === 'none',
    };
  }
}
