import assert from 'node:assert/strict';
import { PreviewStage } from '../../extension/preview/preview-stage';
import { staged } from '../../extension/preview/staging';
import { load, sceneFile } from './memory-assets';
import { sceneWith, type Setup } from './runtime-scenes';

const asset = { uri: 'file:///a', name: 'a' };
const quiet = { lightning: { enabled: false, pulse: 0, strikeTimes: [] } };

async function stageWith(setup: Setup) {
  const stage = new PreviewStage(() => undefined);
  const showing = { asset, scene: await sceneWith(setup), playheads: new Map() };
  stage.show(showing);
  const heard: string[] = [];
  stage.on('event', ({ time, event }) => heard.push(`${time} ${event}`));
  const report = (time: number, isJump = false): void =>
    stage.receive({ time, isJump, isPlaying: true, order: stage.order?.id });
  return { stage, showing, heard, report };
}

describe("a preview's runtime", () => {
  it('reports the events that are played through, and none that are jumped over', async () => {
    const { heard, report } = await stageWith({
      preset: quiet,
      cues: [
        [0, 'dissolve'],
        [20, 'create'],
      ],
    });
    report(15, true);
    report(40);
    report(5, true);
    report(10);
    report(11);
    assert.deepEqual(heard, ['33 formationComplete', '10 dissolutionComplete']);
  });

  it('reports what a command sets off once, and ignores a clock that has not heard of a seek', async () => {
    const { stage, heard, report } = await stageWith({ preset: quiet });
    report(50);
    stage.seek(2);
    stage.receive({ time: 50.1, isJump: false, isPlaying: true });
    stage.storm().playLightning();
    await Promise.resolve();
    assert.equal(stage.order?.time, 2);
    report(2, true);
    report(3.5);
    assert.deepEqual(heard, ['2 lightningStart', '3 lightningFinish']);
  });

  it('keeps commands and a time for each asset through reloads, and takes back one or all', async () => {
    const { stage, showing, report } = await stageWith({ cues: [[9, 'resetMotion']] });
    const actions = () => stage.loaded?.scene.cues.map(({ action }) => action);
    stage.giveByHand({ action: 'create' });
    report(3);
    stage.giveByHand({ action: 'pauseMotion' });
    stage.show({ ...showing, asset: { uri: 'file:///b', name: 'b' } });
    assert.deepEqual([actions(), stage.order?.time], [['resetMotion'], 0]);
    stage.show(showing);
    assert.equal(stage.order?.time, 3);
    assert.deepEqual(actions(), ['resetMotion', 'hide', 'create', 'pauseMotion']);
    stage.clearCommands(0);
    assert.deepEqual(actions(), ['resetMotion', 'pauseMotion']);
    stage.clearCommands();
    assert.deepEqual(actions(), ['resetMotion']);
  });

  it("puts an editor's gesture and playhead on the storms that use its file, and on no other", async () => {
    const profile = { keys: [{ time: 0 }, { time: 10 }] };
    const { scene, origins } = await load({
      [sceneFile]: {
        storms: [{ preset: 'a.storm.json' }, { preset: 'b.storm.json' }],
        cues: [{ time: 1, action: 'playProfile' }],
      },
      '/a.storm.json': { profile: 'a.storm-profile.json' },
      '/b.storm.json': { profile: 'b.storm-profile.json' },
      '/a.storm-profile.json': profile,
      '/b.storm-profile.json': profile,
    });
    const stage = new PreviewStage(() => undefined);
    const edits = {
      intentOf: (file: string) =>
        file === '/a.storm-profile.json'
          ? ({ op: 'insert', path: ['keys', 1, 'strokes'], value: { points: [[0, 0]] } } as const)
          : undefined,
      playheads: new Map([['/a.storm-profile.json', { key: 1, time: 7 }]]),
    };
    stage.show({ asset, ...staged(scene ?? assert.fail(), origins, edits) });
    stage.seek(2);
    assert.deepEqual(
      stage
        .state()
        .map(({ preset, profile }) => [preset.profile.keys[1]?.strokes.count, profile.time, profile.selected]),
      [
        [1, 7, 1],
        [0, 2, 0],
      ],
    );
  });
});
