import type { StormEvent, Timeline } from './timeline';

/**
 * Hands out each event of a timeline once, while commands are still being added to it. A command can add events at
 * the very time that has been reached, so the cursor remembers which of those it has handed out.
 */
export class EventCursor {
  private handedOut: string[] = [];

  constructor(public time = 0) {}

  /** Goes to a time without the events on the way. */
  jumpTo(time: number): void {
    if (time !== this.time) this.handedOut = [];
    this.time = time;
  }

  /** The events not yet handed out, up to and at a time. An earlier time than the cursor's gives none. */
  advanceTo(timeline: Timeline, time: number): StormEvent[] {
    if (time < this.time) return [];
    const before = [...this.handedOut];
    const fresh = [...timeline.events(justBefore(this.time), time)].filter((event) => {
      if (event.time !== this.time) return event.time > this.time;
      const index = before.indexOf(nameOf(event));
      return index < 0 || !before.splice(index, 1);
    });
    this.jumpTo(time);
    for (const event of fresh) if (event.time === time) this.handedOut.push(nameOf(event));
    return fresh;
  }
}

function justBefore(time: number): number {
  return time - 1e-6;
}

function nameOf(event: StormEvent): string {
  return JSON.stringify([event.storm, event.event, 'sequence' in event && event.sequence]);
}
