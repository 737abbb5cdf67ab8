/** Scenes for the tests of the runtime, loaded as their files would be. */
import assert from 'node:assert/strict';
import type { Terrain } from '../../engine/runtime/terrain';
import { Timeline, type StormEvent, type StormState } from '../../engine/runtime/timeline';
import type { Scene } from '../../schemas/scene';
import { load, sceneFile } from './memory-assets';

export interface Setup {
  preset?: object;
  profile?: object;
  /** Keys of the storm's entry, or of several. */
  storm?: object;
  storms?: object[];
  /** Each is a time, an action, and the other keys. */
  cues?: [number, string, object?][];
  terrain?: Terrain;
}

/** The layer runs from 1,000 m to 11,000 m and the radius is 5,000 m, for sums that are easy by hand. */
export async function sceneWith({
  preset,
  profile = {},
  storm,
  storms = [storm ?? {}],
  cues = [],
}: Setup): Promise<Scene> {
  const { scene, problems } = await load({
    [sceneFile]: {
      layer: { bottom: 1000, height: 10_000 },
      storms: storms.map((keys) => ({ preset: 'a.storm.json', ...keys })),
      cues: cues.map(([time, action, keys]) => ({ time, action, ...keys })),
    },
    '/a.storm.json': { shape: { radius: 5000 }, profile: 'a.storm-profile.json', ...preset },
    '/a.storm-profile.json': profile,
  });
  return scene ?? assert.fail(JSON.stringify(problems));
}

export interface Life {
  /** The first storm. */
  at(time: number): StormState;
  /** From the start. */
  events(until: number): StormEvent[];
  named<Name extends StormEvent['event']>(name: Name, until: number): (StormEvent & { event: Name })[];
}

export async function lifeOf(setup: Setup): Promise<Life> {
  const timeline = Timeline.of(await sceneWith(setup), setup.terrain);
  const events = (until: number): StormEvent[] => [...timeline.events(-1, until)];
  return {
    at: (time) => timeline.stateAt(time)[0] ?? assert.fail('There is no storm.'),
    events,
    named: (name, until) => events(until).filter(({ event }) => event === name) as never,
  };
}
