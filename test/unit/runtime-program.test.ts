import assert from 'node:assert/strict';
import { Runtime } from '../../engine/runtime/runtime';
import { timelineOf } from '../../engine/runtime/timeline';
import { cueActions } from '../../schemas/cues';
import { sceneWith, type Setup } from './runtime-scenes';

const runtimeWith = async (setup: Setup = {}): Promise<Runtime> => new Runtime(await sceneWith(setup));

describe('runtime: from a program', () => {
  it('has a method for each action, and accessors for the durations', async () => {
    const runtime = await runtimeWith({ storms: [{ id: 'a' }, { id: 'b' }] });
    const given: unknown[] = [];
    runtime.give = (command) => void given.push(command);
    const storm = runtime.storm('b');
    const methods = Object.keys(cueActions).filter((action) => !action.endsWith('Seconds'));
    for (const name of methods) Reflect.get(storm, name)(1);
    [storm.createSeconds, storm.dissolveSeconds] = [1, 2];
    assert.deepEqual(
      given.map((command) => `${Object(command).storm} ${Object(command).action}`),
      [...methods, 'setCreateSeconds', 'setDissolveSeconds'].map((action) => `b ${action}`),
    );
  });

  it('takes a command alike whether or not a later time has been looked at', async () => {
    const stateAfter = async (looksAhead: boolean) => {
      const runtime = await runtimeWith({ cues: [[20, 'dissolve']] });
      runtime.advance(5);
      if (looksAhead) timelineOf(runtime.scene).stateAt(100);
      runtime.storm().pauseMotion();
      return [runtime.advance(17), runtime.state()];
    };
    assert.deepEqual(await stateAfter(true), await stateAfter(false));
  });

  it('tells listeners once, also of what a listener sets off, until they stop listening', async () => {
    const runtime = await runtimeWith({ preset: { lightning: { enabled: false } } });
    const storm = runtime.storm();
    const heard: string[] = [];
    runtime.on('dissolutionComplete', storm.create);
    const stop = runtime.on('event', ({ time, event }) => heard.push(`${time} ${event}`));
    storm.dissolveSeconds = 4;
    storm.createSeconds = -1;
    assert.deepEqual([storm.createSeconds, storm.dissolveSeconds, storm.isLightningPlaying], [0.1, 4, false]);
    storm.dissolve();
    for (const seconds of [4, 0, 1]) runtime.advance(seconds);
    storm.playLightning();
    runtime.advance(0);
    stop();
    assert.ok(runtime.advance(5).length > 0 && storm.isLightningPlaying);
    assert.deepEqual(heard, ['4 dissolutionComplete', '4.1 formationComplete', '5 lightningStart', '5 lightningPulse']);
  });

  it('applies a sanitised copy of a preset, and keeps the life and clock of the storm', async () => {
    const runtime = await runtimeWith({ cues: [[0, 'dissolve']] });
    const storm = runtime.storm();
    runtime.advance(2);
    const preset = { shape: { radius: 1 }, formation: { dissolveSeconds: 4 }, lighting: { baseColor: '#ff0000' } };
    storm.applyPreset(preset);
    preset.formation.dissolveSeconds = 1000;
    runtime.advance(1.2);
    const { preset: acting, lifecycle, motion } = storm.state;
    assert.deepEqual(
      [acting.shape.radius, acting.lighting.baseColor, lifecycle.weight, motion.time],
      [100, [1, 0, 0], 0.5, 3.2],
    );
  });

  it('takes a loaded preset back unchanged, as a copy', async () => {
    const storm = (await runtimeWith({ profile: { keys: [{ strokes: [{ points: [[0, 0]] }] }, {}] } })).storm();
    const { preset } = storm.state;
    storm.applyPreset(preset);
    assert.deepEqual(storm.state.preset, preset);
    assert.notEqual(storm.state.preset.profile.keys[0], preset.profile.keys[0]);
  });

  it('sanitises a profile and a flow map that are written into the preset', async () => {
    const storm = (await runtimeWith()).storm();
    storm.applyPreset({
      profile: { keys: [{ topFade: 9, strokes: [{ points: [[0, 0]] }] }] },
      flow: { resolution: 1 },
    });
    const { profile, flow } = storm.state.preset;
    assert.deepEqual([profile.keys[0]?.topFade, profile.keys[0]?.strokes.count, flow.resolution], [1, 1, 32]);
    for (const faulty of [{ profile: null }, { profile: { keys: [] } }, { flow: 'a.storm-flow.json' }, null]) {
      assert.throws(() => storm.applyPreset(faulty as never), /must be|cannot refer/);
    }
  });

  it('refuses faulty calls by name, and is none the worse', async () => {
    const runtime = await runtimeWith({ storm: { id: 'main' } });
    const storm = runtime.storm('main');
    const before = runtime.state();
    assert.throws(() => runtime.storm('mian'), /no storm "mian". Did you mean "main"/);
    assert.throws(() => runtime.give({ action: 'disolve' as never }), /Did you mean "dissolve"/);
    assert.throws(() => runtime.give({} as never), /"action" must be/);
    assert.throws(() => runtime.give({ action: 'setMotionTime' }), /needs "seconds"/);
    assert.throws(() => storm.setMotionTime(NaN), /"seconds" must be a number/);
    assert.throws(() => storm.applyPreset({ shape: { raduis: 1 } }), /Did you mean "radius"/);
    assert.throws(() => storm.applyPreset({ extends: 'a.storm.json' }), /cannot refer/);
    for (const seconds of [-1, NaN, Infinity]) assert.throws(() => runtime.advance(seconds), RangeError);
    assert.deepEqual(runtime.state(), before);
  });
});
