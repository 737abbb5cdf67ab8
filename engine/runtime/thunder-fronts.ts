/** The sound of each strike as a front that spreads from it, so that it is heard wherever the listener then is. */
import type { Vec3 } from '../../schemas/field';
import type { Strike } from './storm-state';
import { speedOfSound, thunderDelay } from './thunder';
import type { Timeline } from './timeline';

type Front = Strike & { time: number };

/** Thunder carries for 100 km. */
const longestDelay = 100_000 / speedOfSound;
/** Bounds the work in a storm that never stops striking. */
const mostFronts = 2000;

export class ThunderFronts {
  private fronts: Front[] = [];

  /** Starts with the fronts that have not yet reached the listener at `time`. */
  constructor(
    private readonly timeline: Timeline,
    private time: number,
    listener: Vec3,
  ) {
    this.gather(time - longestDelay);
    this.advanceTo(time, listener);
  }

  /** The strikes whose thunder has arrived since the last call. */
  advanceTo(time: number, listener: Vec3): Strike[] {
    const from = this.time;
    this.time = time;
    this.gather(from);
    const hasArrived = (front: Front): boolean => front.time + thunderDelay(front, listener) <= time;
    const arrived = this.fronts.filter(hasArrived);
    this.fronts = this.fronts.filter((front) => !hasArrived(front) && time - front.time < longestDelay);
    return arrived;
  }

  /** Seconds until the next front arrives, if one is on its way. */
  secondsToNext(listener: Vec3): number | undefined {
    const audible = this.fronts.filter((front) => thunderDelay(front, listener) < longestDelay);
    const arrivals = audible.map((front) => front.time + thunderDelay(front, listener));
    return arrivals.length > 0 ? Math.min(...arrivals) - this.time : undefined;
  }

  private gather(from: number): void {
    for (const event of this.timeline.events(from, this.time)) {
      if (this.fronts.length >= mostFronts) return;
      if (event.event === 'lightningStrike') this.fronts.push(event);
    }
  }
}
