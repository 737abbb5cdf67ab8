/** A scene as a function of time. Times may be asked for in any order, and each costs about the same. */
import { isFor } from '../../schemas/cues';
import type { Scene } from '../../schemas/scene';
import type { StormEvent, StormState } from './storm-state';
import { StormTrack } from './storm-track';
import { terrainOf, type Terrain } from './terrain';

export type { StormEvent, StormState };

export class Timeline {
  static of(scene: Scene, terrain: Terrain = terrainOf(scene)): Timeline {
    const { storms, layer, cues } = scene;
    const inOrder = cues.toSorted((a, b) => a.time - b.time);
    const tracks = storms.map((storm) => {
      const own = inOrder.filter((cue) => isFor(cue, storm.id));
      return new StormTrack(storm, layer, own, terrain);
    });
    return new Timeline(tracks);
  }

  /** One track for each storm of the scene. */
  constructor(readonly tracks: readonly StormTrack[]) {}

  /** Every storm of the scene, hidden ones too, once the commands at that time have been given. */
  stateAt(time: number): StormState[] {
    return this.tracks.map((track) => track.stateAt(time));
  }

  /**
   * The events after `from`, up to and at `to`: in order of time, then of storm. So steps that share their ends give
   * each event exactly once, whatever their length. Start below 0 to have those at time 0.
   */
  *events(from: number, to: number): Generator<StormEvent> {
    const queues = this.tracks.map((track) => {
      const rest = track.events(from, to);
      return { rest, head: rest.next().value as StormEvent | undefined };
    });
    for (;;) {
      let first: (typeof queues)[number] | undefined;
      for (const queue of queues) if (queue.head && queue.head.time < (first?.head?.time ?? Infinity)) first = queue;
      if (!first?.head) return;
      yield first.head;
      first.head = first.rest.next().value as StormEvent | undefined;
    }
  }
}

const timelines = new WeakMap<Scene, Timeline>();

/** The timeline of a scene, on its own terrain unless the first call gives one. It lasts as that object does. */
export function timelineOf(scene: Scene, terrain?: Terrain): Timeline {
  const timeline = timelines.get(scene) ?? Timeline.of(scene, terrain);
  timelines.set(scene, timeline);
  return timeline;
}

/** The scene with other clouds. Its storms keep the commands that a runtime has given them. */
export function withClouds(scene: Scene, clouds: Scene['clouds']): Scene {
  const changed = { ...scene, clouds };
  timelines.set(changed, timelineOf(scene));
  return changed;
}

/** The scene with only some of its storms, which keep theirs too. */
export function withOnlyStorms(scene: Scene, isKept: (track: StormTrack) => boolean): Scene {
  const tracks = timelineOf(scene).tracks.filter(isKept);
  const narrowed = { ...scene, storms: scene.storms.filter((storm) => tracks.some(({ id }) => id === storm.id)) };
  timelines.set(narrowed, new Timeline(tracks));
  return narrowed;
}
