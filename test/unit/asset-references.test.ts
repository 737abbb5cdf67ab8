import assert from 'node:assert/strict';
import { builtinReferences } from '../../schemas/builtins';
import { AssetLoader, loadAsset } from '../../schemas/load';
import { defaultPreset } from '../../schemas/preset';
import type { ProblemCode } from '../../schemas/problem';
import { codesIn, load, loadPreset, memoryFiles, onlyProblem, presetFile, presetIn, sceneFile } from './memory-assets';

describe('references', () => {
  it('merge objects and replace lists along extends', async () => {
    const result = await load({
      '/x/top.storm.json': {
        extends: '../y/middle.storm.json',
        shape: { radius: 300 },
        motion: { rings: [{ speed: 5 }] },
      },
      '/y/middle.storm.json': { extends: 'base.storm.json', shape: { radius: 200, windDegrees: 10 } },
      '/y/base.storm.json': { seed: 9, shape: { windDegrees: 20 }, motion: { rings: [{ skew: 1 }, {}] } },
    });
    const { seed, shape, motion } = presetIn(result);
    assert.deepEqual([seed, shape.radius, shape.windDegrees], [9, 300, 10]);
    assert.deepEqual(motion.rings, [{ end: 1, speed: 5, skew: 140 }]);
    assert.deepEqual(result.dependencies, ['/x/top.storm.json', '/y/middle.storm.json', '/y/base.storm.json']);
  });

  it('take backslashes, spaces and any script', async () => {
    const files = {
      '/x/a.storm.json': { extends: '.\\gone\\..\\..\\雲 1\\b.storm.json' },
      '/雲 1/b.storm.json': { seed: 3 },
    };
    assert.equal(presetIn(await load(files)).seed, 3);
  });

  it('lead to built-in presets, all of which are free of problems', async () => {
    assert.deepEqual(presetIn(await loadPreset({ extends: 'builtin:default' })), defaultPreset);
    for (const reference of builtinReferences('preset')) {
      const { problems, dependencies } = await loadPreset({ extends: reference });
      assert.deepEqual([problems, dependencies], [[], [presetFile]]);
    }
  });

  const faults: [string, ProblemCode, RegExp][] = [
    ['gone.storm.json', 'missing-reference', /no file "gone.storm.json"/],
    ['builtin:defualt', 'missing-reference', /Did you mean "builtin:default"/],
    ['builtin:constructor', 'missing-reference', /no built-in preset/],
    ['/Sub/Base.storm.json', 'missing-reference', /absolute/],
    ['C:\\Sub\\Base.storm.json', 'missing-reference', /absolute/],
    ['a.storm-scene.json', 'wrong-kind', /is a scene, not a preset/],
    ['Sub/Base', 'wrong-kind', /\*\.storm\.json/],
    ['sub/base.storm.json', 'reference-case', /Write "Sub\/Base.storm.json"/],
    ['a.storm.json', 'extends-cycle', /leads back/],
  ];
  for (const [reference, code, message] of faults) {
    it(`refuse ${reference}`, async () => {
      const result = await load({ [presetFile]: { extends: reference }, '/Sub/Base.storm.json': {}, [sceneFile]: {} });
      assert.equal(onlyProblem(result, code, message).column, 12);
    });
  }

  it('refuse the wrong letter case even where the file system would open the file', async () => {
    const files = memoryFiles({ [presetFile]: { extends: 'B.storm.json' }, '/b.storm.json': {} });
    const result = await loadAsset(presetFile, {
      ...files,
      size: (file) => files.size(file.toLowerCase()),
      readText: (file) => files.readText(file.toLowerCase()),
    });
    onlyProblem(result, 'reference-case', /"b.storm.json"/);
    assert.deepEqual(result.dependencies, [presetFile, '/B.storm.json', '/b.storm.json']);
  });

  it('tell apart files whose names differ only in case', async () => {
    const files = {
      [presetFile]: { extends: 'B.storm.json' },
      '/b.storm.json': { seed: 2 },
      '/B.storm.json': { seed: 3 },
    };
    assert.equal(presetIn(await load(files)).seed, 3);
  });

  it('list a missing file as a dependency, even beside another error', async () => {
    const result = await loadPreset({ extends: 'gone.storm.json', seed: 'x' });
    assert.deepEqual(codesIn(result), ['missing-reference', 'wrong-type']);
    assert.deepEqual(result.dependencies, [presetFile, '/gone.storm.json']);
  });

  it('reach only built-ins from a file that is in no folder', async () => {
    const untitled = (reference: string) => load({ 'untitled:1': { extends: reference } }, { kind: 'preset' });
    onlyProblem(await untitled('b.storm.json'), 'missing-reference', /saved/);
    assert.deepEqual(codesIn(await untitled('builtin:default')), []);
  });

  it('report a cycle as one problem from wherever it is entered', async () => {
    const files = {
      '/outside.storm.json': { extends: 'c.storm.json' },
      '/b.storm.json': { extends: 'c.storm.json' },
      '/c.storm.json': { extends: 'b.storm.json' },
    };
    for (const file of Object.keys(files)) {
      const result = await loadAsset(file, memoryFiles(files));
      assert.equal(onlyProblem(result, 'extends-cycle', /"c.storm.json" → "b.storm.json"/).file, '/b.storm.json');
    }
  });

  it('follow extends 16 times and no more, not counting the step from a scene', async () => {
    const chain = (depth: number) => {
      const links = Array.from({ length: depth }, (_, i) => [`/${i}.storm.json`, { extends: `${i + 1}.storm.json` }]);
      const scene = { storms: [{ preset: '0.storm.json' }] };
      return load({ [sceneFile]: scene, ...Object.fromEntries(links), [`/${depth}.storm.json`]: { seed: 77 } });
    };
    assert.equal(presetIn(await chain(16)).seed, 77);
    assert.equal(onlyProblem(await chain(17), 'limit', /limit of 16/).file, '/0.storm.json');
  });

  it('withhold a scene for a fault in its preset, which is reported once', async () => {
    const storms = [{ preset: 'a.storm.json' }, { preset: './a.storm.json' }];
    const result = await load({ [sceneFile]: { storms }, [presetFile]: '{"seed": }' });
    assert.equal(onlyProblem(result, 'syntax', /value/).file, presetFile);
  });

  it('read a shared file and list its folder once for many assets', async () => {
    const children = ['/1.storm.json', '/2.storm.json', '/3.storm.json'];
    const entries = children.map((file) => [file, { extends: 'a.storm.json' }]);
    const files = memoryFiles({ ...Object.fromEntries(entries), [presetFile]: { seed: 4 } });
    const calls: string[] = [];
    const loader = new AssetLoader({
      ...files,
      readText: (file) => (calls.push(file), files.readText(file)),
      list: (folder) => (calls.push(folder), files.list(folder)),
    });
    for (const child of children) assert.equal(presetIn(await loader.load(child)).seed, 4);
    assert.deepEqual(calls.sort(), ['/', ...children, presetFile]);
  });
});
