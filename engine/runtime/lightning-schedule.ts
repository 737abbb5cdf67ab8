/**
 * When each sequence of an unbroken run of lightning starts.
 *
 * Adding up random pauses would make the cost of a look-up grow with the time. So the pauses come in blocks, shuffled,
 * in which every draw u has its partner 1 − u. Each pause is still uniform over `repeatDelay`, but every block is
 * equally long, and the block that holds any time is found by a division.
 */
import type { Preset } from '../../schemas/preset';
import { lastAtOrBefore } from '../../schemas/search';
import { draw, mixSeed } from './random';

const blockSize = 16;

export class LightningSchedule {
  private readonly origin: number;
  private readonly blockSeconds: number;
  private block = { number: NaN, starts: [] as number[] };

  /** The run begins at `time`: with a sequence if `isAtOnce`, and otherwise with a pause. */
  constructor(
    private readonly lightning: Preset['lightning'],
    private readonly seed: number,
    time: number,
    isAtOnce: boolean,
  ) {
    this.origin = time + (isAtOnce ? 0 : this.pause(draw(seed, -1)));
    this.blockSeconds = blockSize * (lightning.duration + this.pause(0.5));
  }

  startOf(index: number): number {
    return this.startsOf(Math.floor(index / blockSize))[index % blockSize] as number;
  }

  endOf(index: number): number {
    // With no pause, rounding must not carry a sequence past the start of the next.
    const start = this.startOf(index);
    const next = this.block.starts[(index % blockSize) + 1] as number;
    return Math.min(start + this.lightning.duration, next);
  }

  /** The last sequence to start at or before a time, or −1. */
  indexAt(time: number): number {
    if (time < this.origin) return -1;
    let block = Math.floor((time - this.origin) / this.blockSeconds);
    if (this.blockStart(block) > time) block--;
    return block * blockSize + lastAtOrBefore(this.startsOf(block), time, (start) => start);
  }

  private pause(share: number): number {
    const [one, other] = this.lightning.repeatDelay;
    return one + (other - one) * share;
  }

  private blockStart(block: number): number {
    return this.origin + block * this.blockSeconds;
  }

  /** With the first of the next block at the end. */
  private startsOf(block: number): number[] {
    if (this.block.number === block) return this.block.starts;
    const seed = mixSeed(this.seed, block);
    const shares: number[] = [];
    for (let index = 0; index < blockSize; index++) {
      const share = draw(seed, index >> 1);
      shares.splice(Math.floor(draw(seed, blockSize + index) * (index + 1)), 0, index % 2 ? 1 - share : share);
    }
    let start = this.blockStart(block);
    const starts = [start, ...shares.map((share) => (start += this.lightning.duration + this.pause(share)))];
    starts[blockSize] = this.blockStart(block + 1);
    this.block = { number: block, starts };
    return starts;
  }
}
