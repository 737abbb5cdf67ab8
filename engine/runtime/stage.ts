import type { Command } from '../../schemas/commands';
import type { Vec2 } from '../../schemas/field';
import type { Scene } from '../../schemas/scene';
import { skyAt, type Sky } from './sky';
import { StormControls } from './storm-controls';
import type { EventName, StormEvent, StormState } from './storm-state';
import { weatherAt, type WeatherState } from './weather';

type Listener = (event: StormEvent) => void;

/** A scene with a present moment, as a program sees it: a `Runtime`, or an open preview. */
export abstract class Stage {
  private readonly listeners = new Set<Listener>();

  /** Seconds since the start. */
  abstract get time(): number;

  protected abstract readonly scene: Scene;

  /** Every storm, hidden ones too. */
  abstract state(): StormState[];

  /** Takes effect at once. A faulty command is thrown as an error that says what is wrong. */
  abstract give(command: Command): void;

  sky(): Sky {
    return skyAt(this.scene, this.time);
  }

  /** At a place, which matters only while a front passes. */
  weather(position: Vec2 = [0, 0]): WeatherState {
    return weatherAt(this.scene, this.time, position);
  }

  /** The commands and queries of one storm: without an id, of the scene's first. */
  storm(id?: string): StormControls {
    return new StormControls(this, id);
  }

  /** Listens to one kind of event, or to all. Returns a function that stops it. */
  on<Name extends EventName>(name: Name, listener: (event: StormEvent & { event: Name }) => void): () => void;
  on(name: 'event', listener: Listener): () => void;
  on(name: EventName | 'event', listener: (event: never) => void): () => void {
    const filtered: Listener = (event) => (name === 'event' || event.event === name) && listener(event as never);
    this.listeners.add(filtered);
    return () => void this.listeners.delete(filtered);
  }

  /** A listener that throws costs the others nothing: the first error is thrown once all have been told. */
  protected report(events: StormEvent[]): void {
    const errors: unknown[] = [];
    for (const event of events) {
      for (const listener of [...this.listeners]) {
        try {
          if (this.listeners.has(listener)) listener(event);
        } catch (error) {
          errors.push(error);
        }
      }
    }
    if (errors.length > 0) throw errors[0];
  }
}
