/** A scene that a program steps through time and gives commands to. */
import { checkedCommand, checkedSeconds, type Command } from '../../schemas/commands';
import { isFor } from '../../schemas/cues';
import type { Scene } from '../../schemas/scene';
import { EventCursor } from './event-cursor';
import { Stage } from './stage';
import type { Terrain } from './terrain';
import { Timeline, type StormEvent, type StormState } from './timeline';

export class Runtime extends Stage {
  private readonly timeline: Timeline;
  private readonly cursor = new EventCursor();

  constructor(
    protected readonly scene: Scene,
    terrain?: Terrain,
  ) {
    super();
    this.timeline = new Timeline(scene, terrain);
  }

  get time(): number {
    return this.cursor.time;
  }

  state(): StormState[] {
    return this.timeline.stateAt(this.time);
  }

  /** The events that a command causes come with the next `advance`, even one of 0 seconds. */
  give(command: Command): void {
    const { tracks } = this.timeline;
    const ids = tracks.map(({ id }) => id);
    const cue = checkedCommand(command, ids, this.time);
    for (const track of tracks) if (isFor(cue, track.id)) track.give(cue);
  }

  /** Moves time on, then tells the listeners of the events on the way, and returns those. */
  advance(seconds: number): StormEvent[] {
    const events = this.cursor.advanceTo(this.timeline, this.time + checkedSeconds(seconds));
    this.report(events);
    return events;
  }
}
