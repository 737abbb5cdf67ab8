import assert from 'node:assert/strict';
import * as vscode from 'vscode';
import type { PreviewRuntime } from '../../extension/api';
import { eventually } from '../launch/eventually';
import { api, drawSparingly, isDrawn, open, openWithPreview, preview, shownRadius, writeOutside } from './editor';

const write = (name: string, asset: object): vscode.Uri => writeOutside(`runtime/${name}`, JSON.stringify(asset));
const run = (name: string, given?: object): Thenable<unknown> =>
  vscode.commands.executeCommand(`stormwright.${name}`, given);
const twoKeys = { keys: [{ time: 0 }, { time: 8, topFade: 0.3 }] };

describe('the runtime in the editor', () => {
  let scene: vscode.Uri;
  let runtime: PreviewRuntime;
  before(async () => {
    await drawSparingly();
    write('used.storm-profile.json', twoKeys);
    write('user.storm.json', { shape: { radius: 1234 }, profile: 'used.storm-profile.json' });
    scene = write('a.storm-scene.json', {
      storms: [
        { id: 'a', preset: 'user.storm.json' },
        { id: 'b', state: 'hidden' },
      ],
      cues: [{ time: 1, storm: 'b', action: 'create' }],
    });
    await open(scene);
  });
  after(() => vscode.commands.executeCommand('workbench.action.closeAllEditors'));

  it('gives a program a runtime of its own with no preview, or the error in its asset', async () => {
    assert.equal(await (await api()).previewRuntime(), undefined);
    const own = await (await api()).createRuntime(scene, { heightAt: () => 77 });
    const events = own.advance(60);
    assert.ok(events.some(({ time, event, storm }) => time === 14 && event === 'formationComplete' && storm === 'b'));
    assert.deepEqual([...new Set(events.flatMap((event) => ('ground' in event ? event.ground[2] : [])))], [77]);
    assert.deepEqual(own.cloudsAt([0, 0, 6000], { kinds: ['storm'] }), [
      { kind: 'storm', id: 'a' },
      { kind: 'storm', id: 'b' },
    ]);
    assert.equal(own.isSightBlocked([0, 0, 30_000], [0, 0, 20_000]), false);
    own.storm('a').applyPreset(await (await api()).loadPreset('builtin:default'));
    assert.notEqual(own.storm('a').state.preset.shape.radius, 1234);
    await assert.rejects(
      (await api()).createRuntime(write('bad.storm.json', { shap: {} })),
      /bad\.storm\.json:1: Unknown key/,
    );
  });

  it('opens a preview for a command from the palette, and gives each at the playhead without touching the file', async () => {
    await run('pauseMotion', { storm: 'b' });
    runtime = (await (await api()).previewRuntime(scene)) ?? assert.fail('No preview was opened.');
    runtime.pause();
    runtime.seek(100);
    await run('setDissolveSeconds', { storm: 'a', seconds: 4 });
    await run('dissolve', { storm: '' });
    await run('reverseProfile', { storm: 'a' });
    await run('applyPreset', { storm: 'b', preset: write('small.storm.json', { shape: { radius: 500 } }) });
    runtime.seek(101);
    assert.deepEqual(
      runtime
        .state()
        .map(({ lifecycle, motion, profile, preset }) => [
          lifecycle.weight,
          motion.paused,
          profile.time,
          preset.shape.radius,
        ]),
      [
        [0.75, false, 7, 1234],
        [0.9, true, 0, 500],
      ],
    );
    await assert.rejects(async () => run('hide', { storm: 'c' }), /no storm "c"/);
    assert.ok(vscode.workspace.textDocuments.every(({ isDirty }) => !isDirty));
  });

  it('tells a program of the events that the preview plays through, and forgets commands when told to', async () => {
    await isDrawn();
    const heard: unknown[] = [];
    runtime.on('dissolutionComplete', ({ time, storm }) => {
      heard.push([time, storm]);
      runtime.pause();
    });
    runtime.seek(103.5);
    runtime.play();
    await eventually(() => assert.deepEqual(heard, [[104, 'a']]));
    await run('clearCommands');
    assert.deepEqual([runtime.storm('a').state.lifecycle.state, runtime.isPlaying], ['mature', false]);
  });

  it('shows a profile on the storm that refers to it, and keeps the picture through each kind of bad input', async () => {
    await openWithPreview(write('used.storm-profile.json', twoKeys));
    await eventually(() => assert.equal(preview().loaded?.shownOn, 'a.storm-scene.json'));
    const { revision } = preview().loaded ?? assert.fail();
    for (const keys of [Array(17).fill({}), [{ time: 3601 }], [{ strokes: [{ points: [] }] }]]) {
      const before = preview().problems[0]?.message;
      write('used.storm-profile.json', { keys });
      await eventually(() =>
        assert.ok(preview().problems[0]?.severity === 'error' && preview().problems[0]?.message !== before),
      );
      assert.deepEqual([preview().loaded?.revision, shownRadius()], [revision, 1234]);
    }
    write('used.storm-profile.json', {});
    await eventually(() => assert.equal(preview().loaded?.scene.storms[0]?.preset.profile.keys.length, 1));
  });

  it('shows a weather file over the default storm', async () => {
    await openWithPreview(write('grey.storm-weather.json', { clouds: { coverage: 0.93 } }));
    const { scene, weatherNames } = preview().loaded ?? assert.fail();
    assert.deepEqual([scene.storms.length, weatherNames], [1, ['grey.storm-weather.json']]);
    assert.equal((await (await api()).previewRuntime())?.weather().weather.clouds.coverage, 0.93);
  });

  it('keeps a view of that file in a new scene, which refers to it', async () => {
    await isDrawn();
    await run('saveViewAsCamera');
    const saved = await eventually(async () => {
      await vscode.commands.executeCommand('workbench.action.acceptSelectedQuickOpenItem');
      assert.equal(preview().loaded?.asset.name, 'grey.storm-scene.json');
      return preview().loaded ?? assert.fail();
    });
    assert.deepEqual([saved.weatherNames, saved.scene.cameras.length], [['grey.storm-weather.json'], 1]);
    await run('showState');
    const { weather, storms } = JSON.parse(vscode.window.activeTextEditor?.document.getText() ?? '');
    assert.deepEqual([weather.weather.clouds.coverage, storms[0].preset.profile.keys[0].strokes], [0.93, 0]);
    await vscode.commands.executeCommand('workbench.action.revertAndCloseActiveEditor');
  });

  it('shows a noise as the one that it names, and then as the one that a preset makes it', async () => {
    const shown = (): unknown[] => {
      const { shape, curl } = preview().loaded?.scene.storms[0]?.preset.noise ?? {};
      return [preview().loaded?.shownOn, shape?.seed === 70, curl?.seed === 70];
    };
    await openWithPreview(write('own.storm-noise.json', { seed: 70, resolution: 8, previewAs: 'curl' }));
    assert.deepEqual(shown(), ['the default storm', false, true]);
    write('noisy.storm.json', { noise: { shape: 'own.storm-noise.json' } });
    await eventually(() => assert.deepEqual(shown(), ['noisy.storm.json', true, false]));
  });

  it('shows a flow map on the default storm, on a preset once one refers to it, and back', async () => {
    const shown = (): unknown[] => [
      preview().loaded?.shownOn,
      preview().loaded?.scene.storms[0]?.preset.flow.cycleSeconds,
    ];
    await openWithPreview(write('wind.storm-flow.json', { cycleSeconds: 7 }));
    assert.deepEqual(shown(), ['the default storm', 7]);
    write('windy.storm.json', { flow: 'wind.storm-flow.json' });
    await eventually(() => assert.deepEqual(shown(), ['windy.storm.json', 7]));
    write('windy.storm.json', {});
    await eventually(() => assert.deepEqual(shown(), ['the default storm', 7]));
  });
});
