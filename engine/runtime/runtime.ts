/** A scene that a program steps through time and gives commands to. It is a timeline with a present moment. */
import { checkedCommand, type Command } from '../../schemas/commands';
import { isFor } from '../../schemas/cues';
import type { Scene } from '../../schemas/scene';
import { EventCursor } from './event-cursor';
import { StormControls, type Stage } from './storm-controls';
import type { EventName, StormEvent, StormState } from './storm-state';
import type { Terrain } from './terrain';
import { Timeline } from './timeline';

type Listener = (event: StormEvent) => void;

export class Runtime implements Stage {
  private readonly timeline: Timeline;
  private readonly cursor = new EventCursor();
  private readonly listeners = new Set<Listener>();

  constructor(scene: Scene, terrain?: Terrain) {
    this.timeline = new Timeline(scene, terrain);
  }

  /** Seconds since the start. */
  get time(): number {
    return this.cursor.time;
  }

  state(): StormState[] {
    return this.timeline.stateAt(this.time);
  }

  /** The commands and queries of one storm: without an id, of the scene's first. */
  storm(id?: string): StormControls {
    return new StormControls(this, id);
  }

  /** Takes effect at once. The events that it causes come with the next `advance`, even one of 0 seconds. */
  give(command: Command): void {
    const { tracks } = this.timeline;
    const ids = tracks.map(({ id }) => id);
    const cue = checkedCommand(command, ids, this.time);
    for (const track of tracks) if (isFor(cue, track.id)) track.give(cue);
  }

  /** Moves time on, then tells the listeners of the events on the way, and returns those. */
  advance(seconds: number): StormEvent[] {
    if (!(Number.isFinite(seconds) && seconds >= 0)) throw new RangeError('A step must be 0 seconds or more.');
    const events = this.cursor.advanceTo(this.timeline, this.time + seconds);
    for (const event of events) for (const listener of [...this.listeners]) listener(event);
    return events;
  }

  /** Listens to one kind of event, or to all. Returns a function that stops it. */
  on<Name extends EventName>(name: Name, listener: (event: StormEvent & { event: Name }) => void): () => void;
  on(name: 'event', listener: Listener): () => void;
  on(name: EventName | 'event', listener: (event: never) => void): () => void {
    const filtered: Listener = (event) => (name === 'event' || event.event === name) && listener(event as never);
    this.listeners.add(filtered);
    return () => void this.listeners.delete(filtered);
  }
}
