/** A scene that a program steps through time and gives commands to. */
import { checkedCommand, checkedSeconds, type Command } from '../../schemas/commands';
import { isFor } from '../../schemas/cues';
import type { Scene } from '../../schemas/scene';
import { EventCursor } from './event-cursor';
import { Stage } from './stage';
import { terrainOf, type Terrain } from './terrain';
import { timelineOf, type StormEvent, type StormState, type Timeline } from './timeline';

export class Runtime extends Stage {
  /** The runtime's own copy, whose timeline has the commands given so far. A renderer draws those too. */
  readonly scene: Scene;
  private readonly timeline: Timeline;
  private readonly cursor = new EventCursor();

  /** `terrain` is what lightning strikes. A game with its own ground passes that. */
  constructor(
    scene: Scene,
    readonly terrain: Terrain = terrainOf(scene),
  ) {
    super();
    this.scene = { ...scene };
    this.timeline = timelineOf(this.scene, terrain);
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
    this.queries = undefined;
  }

  /** Moves time on, then tells the listeners of the events on the way, and returns those. */
  advance(seconds: number): StormEvent[] {
    const events = this.cursor.advanceTo(this.timeline, this.time + checkedSeconds(seconds));
    this.report(events);
    return events;
  }
}
