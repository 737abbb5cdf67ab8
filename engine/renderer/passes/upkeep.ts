export interface BandRun {
  first: number;
  count: number;
}

interface Progress {
  key: string;
  nextBand: number;
  /** Bands that were last refreshed before the latest change. */
  staleBands: number;
  /** Bands that have fallen due since the storm's last turn. */
  owed: number;
}

const goldenShare = 0.618;

/** Says which bands of each storm's volume to refresh: all after an edit, and a few in turn while the storm moves. */
export class Upkeep {
  private storms: (Progress | undefined)[] = [];

  /** No run is longer than `bandsAtOnce`, which is also how many a frame catches up on once the storm is still. */
  constructor(
    private readonly bands: number,
    private readonly bandsAtOnce: number,
  ) {}

  /** Of one storm, or of all. */
  forget(index?: number): void {
    if (index === undefined) this.storms = [];
    else this.storms[index] = undefined;
  }

  /**
   * `staleness` is the change since the previous frame, as a share of the most that a band may fall behind by. Unless
   * `isPrompt`, bands wait until a dispatch is full, which costs a large GPU little more than a single band does.
   */
  due(index: number, key: string, staleness: number, isPrompt = true): BandRun[] {
    const { bands, bandsAtOnce } = this;
    const known = this.storms[index];
    const progress = (this.storms[index] =
      known?.key === key ? known : { key, nextBand: 0, staleBands: bands, owed: 0 });
    if (staleness > 0) progress.staleBands = bands;
    progress.owed += bands * staleness;
    if (progress === known && !isPrompt && progress.owed < bandsAtOnce) return [];
    const wanted = staleness > 0 ? Math.ceil(progress.owed) : bandsAtOnce;
    // Storms start out of step, so that their turns fall in different frames.
    progress.owed = progress === known ? 0 : bandsAtOnce * ((index * goldenShare) % 1);
    let left = progress === known ? Math.min(wanted, progress.staleBands) : bands;
    progress.staleBands -= left;

    const runs: BandRun[] = [];
    while (left > 0) {
      const count = Math.min(left, bandsAtOnce, bands - progress.nextBand);
      runs.push({ first: progress.nextBand, count });
      progress.nextBand = (progress.nextBand + count) % bands;
      left -= count;
    }
    return runs;
  }
}
