import assert from 'node:assert/strict';
import { assetKindOf } from '../../schemas/kinds';
import { loadAsset } from '../../schemas/load';
import { defaultPreset } from '../../schemas/preset';
import type { ProblemCode } from '../../schemas/problem';
import { sceneOf } from '../../schemas/scene';
import { codesIn, load, loadPreset, memoryFiles, onlyProblem, presetFile, presetIn } from './memory-assets';

describe('asset text', () => {
  for (const text of [
    '{}',
    '',
    ' \r\n',
    '\uFEFF',
    '// nothing yet',
    '{"version": 1, "$schema": "x", "description": "y"}',
  ]) {
    it(`reads ${JSON.stringify(text)} as the default storm`, async () => {
      assert.deepEqual(await loadPreset(text), {
        scene: sceneOf(defaultPreset),
        value: defaultPreset,
        settled: defaultPreset,
        problems: [],
        dependencies: [presetFile],
        origins: new Map([[defaultPreset, presetFile]]),
      });
    });
  }

  it('takes comments and trailing commas', async () => {
    const result = await loadPreset(
      '/* a */ {"shape": {"radius": 4321, // b\n}, "curves": {"layerTop": [[0, 1,],],},}',
    );
    assert.equal(presetIn(result).shape.radius, 4321);
    assert.deepEqual(result.problems, []);
  });

  it('places a problem the same with a byte order mark and any line end', async () => {
    for (const [start, end] of [
      ['', '\n'],
      ['\uFEFF', '\r\n'],
      ['', '\r'],
    ]) {
      const { problems } = await loadPreset(`${start}{"seed": -1,${end}  "shape": [${end}1]}`);
      const places = problems.map(({ line, column, endLine, endColumn }) => [line, column, endLine, endColumn]);
      assert.deepEqual(places, [
        [1, 10, 1, 12],
        [2, 12, 3, 3],
      ]);
    }
  });

  const faults: [string, ProblemCode, RegExp][] = [
    ['{"seed": 1 "shape": {}}', 'syntax', /comma/],
    ['{"shape": {"radius": 500}', 'syntax', /"}" is missing/],
    ['{} {}', 'syntax', /after the end/],
    ['{seed: 1}', 'syntax', /double quotes/],
    ['{“seed”: 1}', 'syntax', /straight double quotes/],
    ['{"seed":\u00a01}', 'syntax', /special space/],
    ['{"anvil": {"depth": .5}}', 'syntax', /starts with a digit/],
    ['{"shape": {"clockwise": True}}', 'syntax', /lower case/],
    ['{"density": {"amount": 0,05}}', 'syntax', /decimal comma/],
    ['{"curves": {"layerTop": [[0,05, 1]]}}', 'syntax', /decimal comma/],
    ['{"extends": "..\\shared\\x.storm.json"}', 'syntax', /backslash/],
    ['{\n<<<<<<< HEAD\n"seed": 1\n=======\n"seed": 2\n>>>>>>> other\n}', 'merge-conflict', /conflict markers/],
    [Buffer.from('\uFEFF{"seed": 1}', 'utf16le').toString(), 'encoding', /UTF-16/],
    ['{"seed": 1, "seed": 1}', 'duplicate-key', /"seed"/],
    ['{"seed": 1e999}', 'not-finite', /"seed"/],
    ['{"seed": NaN}', 'not-finite', /finite/],
    ['{"seed": -Infinity}', 'not-finite', /finite/],
    ['[]', 'wrong-type', /An asset must be an object/],
    ['{"version": 2, "future": true}', 'unsupported-version', /is version 2.*reads version 1/],
    ['{"version": 0}', 'wrong-type', /"version" must be 1/],
  ];
  for (const [text, code, message] of faults) {
    it(`names the cause in ${JSON.stringify(text)}`, async () => {
      onlyProblem(await loadPreset(text), code, message);
    });
  }

  it('treats the names on Object.prototype as unknown keys', async () => {
    const result = await loadPreset('{"__proto__": {"seed": 9}, "shape": {"constructor": 1, "toString": 2}}');
    assert.deepEqual(codesIn(result), ['unknown-key', 'unknown-key', 'unknown-key']);
  });

  it('tells the kind of asset from the name', async () => {
    const names = ['a.storm.json', 'C:\\Ünï\\B.Storm-Scene.JSON', 'storm.json', 'a.storm.json.bak'];
    assert.deepEqual(names.map(assetKindOf), ['preset', 'scene', undefined, undefined]);
    onlyProblem(await load({ '/a.json': {} }), 'wrong-kind', /\*\.storm\.json/);
    assert.equal(presetIn(await load({ 'untitled:1': { seed: 5 } }, { kind: 'preset' })).seed, 5);
  });

  it('reports a file that is missing or cannot be read', async () => {
    onlyProblem(await loadAsset(presetFile, memoryFiles({})), 'unreadable-file', /does not exist/);
    const locked = { ...memoryFiles({ [presetFile]: {} }), readText: () => Promise.reject(new Error('locked')) };
    onlyProblem(await loadAsset(presetFile, locked), 'unreadable-file', /locked/);
  });
});

describe('asset limits', () => {
  it('refuses a file over 16 MiB without reading it', async () => {
    let reads = 0;
    const loadWithSize = (size: number) =>
      loadAsset(presetFile, {
        ...memoryFiles({}),
        size: async () => size,
        readText: async () => `{"seed": ${++reads}}`,
      });
    onlyProblem(await loadWithSize(16 * 1024 * 1024 + 1), 'limit', /16 MiB/);
    assert.equal(presetIn(await loadWithSize(16 * 1024 * 1024)).seed, 1);
  });

  it('refuses nesting past 64 levels, however deep', async () => {
    const nested = (depth: number): string => '['.repeat(depth) + ']'.repeat(depth);
    onlyProblem(await loadPreset(nested(64)), 'wrong-type', /an object/);
    for (const depth of [65, 200_000]) {
      assert.equal(onlyProblem(await loadPreset(nested(depth)), 'limit', /limit of 64/).column, 65);
    }
  });

  it('takes 1,024 keys in a curve and no more', async () => {
    const withKeys = (length: number) =>
      loadPreset({ curves: { anvilFill: Array.from({ length }, (_, index) => [index / length, 1]) } });
    assert.equal(presetIn(await withKeys(1024)).curves.anvilFill.length, 1024);
    onlyProblem(await withKeys(1025), 'limit', /1025 keys.*1024/);
  });

  it('names the limit of a curve even when its keys outnumber the values that a file may hold', async () => {
    const result = await loadPreset({ curves: { anvilFill: Array(60_000).fill([0, 1]), layerTop: 2 } });
    assert.deepEqual(codesIn(result), ['limit', 'clamped']);
    assert.match(result.problems[0]?.message ?? '', /60000 keys/);
  });

  it('refuses more than 100,000 values, and a path of more than 4,096 characters', async () => {
    const grid = (rows: number) => loadPreset(Array(rows).fill(Array(999).fill(0)));
    onlyProblem(await grid(99), 'wrong-type', /an object/);
    onlyProblem(await grid(100), 'limit', /limit of 100000/);
    const withPath = (length: number) => loadPreset({ extends: '.storm.json'.padStart(length, 'a') });
    onlyProblem(await withPath(4096), 'missing-reference', /no file/);
    onlyProblem(await withPath(4097), 'limit', /limit of 4096/);
  });

  it('stops at 100 errors in a file', async () => {
    const keys = Array.from({ length: 5000 }, (_, index) => [`key${index}`, 0]);
    const codes = codesIn(await loadPreset(Object.fromEntries(keys)));
    assert.deepEqual(codes, [...Array(100).fill('unknown-key'), 'limit']);
  });
});
