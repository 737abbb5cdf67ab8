import assert from 'node:assert/strict';
import * as fc from 'fast-check';
import type { Command } from '../../schemas/commands';
import { Runtime } from '../../engine/runtime/runtime';
import { Timeline, type StormEvent } from '../../engine/runtime/timeline';
import { cueActions, cueValueKeys, type CueAction } from '../../schemas/cues';
import type { Scene } from '../../schemas/scene';
import { assertClose } from './close-to';
import { sceneWith, type Setup } from './runtime-scenes';

const end = 60;
const quarters = (most: number) => fc.nat(4 * most).map((count) => count / 4);
/** Round times make cues coincide with one another, with steps, and with the ends of what they start. */
const times = fc.oneof(quarters(end), quarters(3), fc.double({ min: 0, max: end, noNaN: true }));
const actions = fc.oneof(
  fc.constantFrom(...(Object.keys(cueActions) as CueAction[])),
  fc.constantFrom<CueAction>('create', 'dissolve', 'playLightning'),
);
const cues = fc
  .tuple(
    times,
    actions,
    fc.constantFrom('', 'a', 'b'),
    fc.record({ seconds: quarters(20), loop: fc.boolean(), key: fc.nat(4) }),
  )
  .map(([time, action, storm, values]): [number, string, object] => {
    const key = cueValueKeys[action];
    return [time, action, { storm, ...(key && { [key]: values[key] }) }];
  });
const setups: fc.Arbitrary<Setup> = fc.record({
  preset: fc.record({
    seed: fc.nat(),
    formation: fc.record({ createSeconds: quarters(15), dissolveSeconds: quarters(15) }),
    lightning: fc.record({
      enabled: fc.boolean(),
      duration: fc.constantFrom(0.3, 1, 7),
      repeatDelay: fc.constantFrom([0, 0], [0, 1], [1, 1], [3, 9]),
      strikeTimes: fc.subarray([0, 0.2, 0.2, 1]),
    }),
  }),
  profile: fc.record({
    loop: fc.boolean(),
    keys: fc.array(fc.record({ time: quarters(20) }), { minLength: 1, maxLength: 4 }),
  }),
  storms: fc.constant([
    { id: 'a', velocity: [3, 4] },
    { id: 'b', state: 'hidden' },
  ]),
  cues: fc.array(cues, { maxLength: 25, size: 'max' }),
});

function forScenes(numRuns: number, check: (scene: Scene) => void): Promise<void> {
  return fc.assert(
    fc.property(setups, async (setup) => check(await sceneWith(setup))),
    { seed: 4, numRuns },
  );
}

function played(runtime: Runtime, step: number, until: number): StormEvent[] {
  const events = runtime.advance(0);
  while (runtime.time < until) events.push(...runtime.advance(Math.min(step, until - runtime.time)));
  return events;
}

const byStorm = (events: StormEvent[]): StormEvent[] => events.toSorted((a, b) => a.storm.localeCompare(b.storm));

describe('runtime: any list of cues', () => {
  it('gives identical events at steps of 0.01 s and 30 s', async () => {
    let count = 0;
    await forScenes(20, (scene) => {
      const coarse = played(new Runtime(scene), 30, end);
      assert.deepEqual(played(new Runtime(scene), 0.01, end), coarse);
      assert.deepEqual([...Timeline.of(scene).events(-1, end)], coarse);
      count += coarse.length;
    });
    assert.ok(count > 1000);
  });

  it('gives the same state by scrubbing, in any order, as by playing', () =>
    forScenes(60, (scene) => {
      const runtime = new Runtime(scene);
      const states = Array.from({ length: 2 * end }, () => (runtime.advance(0.5), runtime.state()));
      const timeline = Timeline.of(scene);
      for (const index of [119, 3, 77, 0, 40, 39, 118]) {
        assert.deepEqual(timeline.stateAt((index + 1) / 2), states[index]);
        assert.deepEqual(Timeline.of(scene).stateAt((index + 1) / 2), states[index]);
      }
    }));

  it('acts the same when a program gives them one by one, and takes events between any two', () =>
    forScenes(100, (loaded) => {
      const scene = { ...loaded, cues: loaded.cues.map((cue) => ({ ...cue, time: Math.round(cue.time * 4) / 4 })) };
      const runtime = new Runtime({ ...scene, cues: [] });
      const events: StormEvent[] = [];
      runtime.on('event', (event) => events.push(event));
      for (const { time, ...command } of scene.cues.toSorted((a, b) => a.time - b.time)) {
        runtime.advance(time - runtime.time);
        runtime.give(command as Command);
      }
      runtime.advance(end - runtime.time);
      const timeline = Timeline.of(scene);
      assert.deepEqual(byStorm(events), byStorm([...timeline.events(-1, end)]));
      assert.deepEqual(runtime.state(), timeline.stateAt(end));
    }));

  it('starts and finishes each sequence once, in order, and flashes only in between', () =>
    forScenes(100, (scene) => {
      const timeline = Timeline.of(scene);
      const events = [...timeline.events(-1, end)];
      assert.ok(events.every(({ time }, index) => time >= (events[index - 1]?.time ?? 0)));
      scene.storms.forEach(({ id }, place) => {
        const own = events.filter(({ storm }) => storm === id);
        let [started, isRunning] = [0, false];
        own.forEach((event, index) => {
          if (!('sequence' in event)) return;
          assert.equal(isRunning, event.event !== 'lightningStart');
          if (!isRunning) started++;
          assert.equal(event.sequence, started - 1);
          isRunning = event.event !== 'lightningFinish';
          if (own[index + 1]?.time === event.time) return;
          const { flash } = timeline.stateAt(event.time)[place]?.lightning ?? {};
          assert.equal(flash?.sequence, isRunning ? event.sequence : undefined);
        });
      });
    }));

  it('keeps weight = grown × (1 − frayed), never jumps unless told to, and turns by the integral of the weight', () =>
    forScenes(30, (loaded) => {
      const smooth = loaded.cues.filter(({ action }) => /^(create|dissolve|playLightning)$/.test(action));
      const timeline = Timeline.of({ ...loaded, cues: smooth });
      const step = 0.02;
      let [area, last] = [0, timeline.stateAt(0)[1]?.lifecycle.weight ?? NaN];
      for (let count = 1; count <= end / step; count++) {
        const { lifecycle, motion, formation, lightning } = timeline.stateAt(count * step)[1] ?? assert.fail();
        const { weight, grown, frayed } = lifecycle;
        assert.ok([weight, grown, frayed].every((value) => value >= 0 && value <= 1));
        assertClose(weight, grown * (1 - frayed));
        assertClose(weight, last, step / Math.min(formation.createSeconds, formation.dissolveSeconds) + 1e-6);
        assert.ok(weight >= 0.5 || !lightning.flash);
        area += (step * (weight + last)) / 2;
        assertClose(motion.turned, area, 0.02);
        last = weight;
      }
    }));
});
