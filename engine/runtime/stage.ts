import type { Command } from '../../schemas/commands';
import type { Vec2, Vec3 } from '../../schemas/field';
import type { Scene } from '../../schemas/scene';
import { CloudQueries, type Obstruction, type QueryOptions } from './queries/cloud-queries';
import type { CloudHit } from './queries/region';
import { skyAt, type Sky } from './sky';
import { StormControls } from './storm-controls';
import type { EventName, StormEvent, StormState } from './storm-state';
import { weatherAt, type WeatherState } from './weather';

type Listener = (event: StormEvent) => void;

/** A scene with a present moment, as a program sees it: a `Runtime`, or an open preview. */
export abstract class Stage {
  private readonly listeners = new Set<Listener>();
  /** Kept until the time or the scene changes. Whatever else changes the storms must drop it. */
  protected queries?: CloudQueries;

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

  /** The clouds that may be at a point: metres east, north and up. None is missed that the renderer draws there. */
  cloudsAt(point: Vec3, options?: QueryOptions): CloudHit[] {
    return this.presentQueries().cloudsAt(point, options);
  }

  /** The first cloud that may lie on the straight line between two points. */
  firstCloudBetween(from: Vec3, to: Vec3, options?: QueryOptions): Obstruction | undefined {
    return this.presentQueries().firstCloudBetween(from, to, options);
  }

  /** False only if the renderer draws no cloud between the two points. */
  isSightBlocked(from: Vec3, to: Vec3, options?: QueryOptions): boolean {
    return this.firstCloudBetween(from, to, options) !== undefined;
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

  private presentQueries(): CloudQueries {
    const { scene, time, queries } = this;
    if (queries?.scene === scene && queries.time === time) return queries;
    return (this.queries = new CloudQueries(scene, time, this.state()));
  }
}
