import assert from 'node:assert/strict';
import { defaultPreset } from '../../schemas/preset';
import type { ProblemCode } from '../../schemas/problem';
import { load, onlyProblem, presetFile, presetIn, sceneFile, type Files } from './memory-assets';

const base = { '/base.storm.json': { seed: 8, motion: { rings: [{ end: 0.4, speed: 6 }, { speed: 2 }] } } };
const child = { [presetFile]: { extends: 'base.storm.json', shape: { radius: 700 } }, ...base };
const scene = { [sceneFile]: { storms: [{ preset: 'a.storm.json' }, { preset: 'a.storm.json' }] }, ...child };

function withSets(files: Files, ...sets: [path: string, value: unknown][]) {
  return load(files, { overrides: sets.map(([path, value]) => ({ path, value })) });
}

describe('overrides', () => {
  it('apply in order, and merge an object into its group', async () => {
    const { seed, shape } = presetIn(await withSets(child, ['seed', 1], ['seed', 2], ['shape', { windDegrees: 5 }]));
    assert.deepEqual([seed, shape.radius, shape.windDegrees], [2, 700, 5]);
  });

  it('change one entry of an inherited list', async () => {
    assert.deepEqual(presetIn(await withSets(child, ['motion.rings.1.skew', 11])).motion.rings, [
      { end: 0.4, speed: 6, skew: 140 },
      { end: 1, speed: 2, skew: 11 },
    ]);
  });

  it('change one part of a default list, vector or curve, and leave the defaults alone', async () => {
    const before = structuredClone(defaultPreset);
    const { motion, lighting, curves } = presetIn(
      await withSets(
        { [presetFile]: {} },
        ['motion.rings.2.speed', 9],
        ['lighting.glow.center.0', 1],
        ['curves.layerTop.0.1', 0.5],
      ),
    );
    assert.deepEqual(motion.rings, before.motion.rings.with(2, { end: 0.36, speed: 9, skew: 60 }));
    assert.deepEqual(lighting.glow.center, [1, 0, 0.2]);
    assert.equal(curves.layerTop[0]?.[1], 0.5);
    assert.deepEqual(defaultPreset, before);
  });

  it('change one channel of a built-in noise, and keep the rest of its recipe', async () => {
    const { channels } = presetIn(await withSets(child, ['noise.shape.channels.1.frequency', 7])).noise.shape;
    const usual = defaultPreset.noise.shape.channels;
    assert.deepEqual(
      channels,
      usual.map((channel, index) => (index === 1 ? { ...channel, frequency: 7 } : channel)),
    );
  });

  it('reach into the preset of one storm only', async () => {
    const result = await withSets(scene, ['storms.1.preset.shape.radius', 900]);
    const [first, second] = [presetIn(result, 0), presetIn(result, 1)];
    assert.deepEqual([first.shape.radius, second.shape.radius, second.seed], [700, 900, 8]);
  });

  it('reach into the default storm', async () => {
    assert.equal(presetIn(await withSets({ [sceneFile]: {} }, ['storms.0.preset.seed', 33])).seed, 33);
  });

  it('follow the references that they set', async () => {
    const replaced = await withSets(
      { [sceneFile]: {}, ...base },
      ['storms.0.preset', 'base.storm.json'],
      ['storms.0.preset.shape.radius', 150],
    );
    assert.deepEqual([presetIn(replaced).seed, presetIn(replaced).shape.radius], [8, 150]);
    const { seed, shape } = presetIn(await withSets(child, ['extends', 'builtin:default']));
    assert.deepEqual([seed, shape.radius], [defaultPreset.seed, 700]);
  });

  const faults: [string, unknown, ProblemCode, RegExp][] = [
    ['storms.0.preset.shape.raduis', 1, 'unknown-key', /Did you mean "radius"/],
    ['storms.2.id', 'x', 'unknown-key', /numbered 0 to 1/],
    ['clock.hour.0', 1, 'unknown-key', /no entries/],
    ['__proto__.hour', 1, 'unknown-key', /"__proto__"/],
    ['clock.hour', '9', 'wrong-type', /"clock.hour" must be a number/],
    ['clock.hour', Infinity, 'not-finite', /finite/],
    ['clock.hour', 25, 'clamped', /acts as 24/],
    ['storms.0.preset', 'gone.storm.json', 'missing-reference', /gone/],
    ['storms.0.id', 'storm-2', 'duplicate-name', /storm-2/],
    ['storms.0.preset.motion.heightMin', 0.9, 'empty-height-band', /0.9/],
  ];
  for (const [path, value, code, message] of faults) {
    it(`are blamed for ${path} = ${value}`, async () => {
      assert.equal(onlyProblem(await withSets(scene, [path, value]), code, message).override, path);
    });
  }

  it('are blamed for the rings that they push outward', async () => {
    const { problems } = await withSets({ [presetFile]: { motion: { rings: [{}, { end: 0.2 }, { end: 0.3 }, {}] } } }, [
      'motion.rings.0.end',
      0.5,
    ]);
    assert.deepEqual(
      problems.map(({ code, override }) => `${code} ${override}`),
      Array(2).fill('ring-order motion.rings.0.end'),
    );
  });

  it('are not blamed for a fault in the file', async () => {
    const result = await withSets({ [presetFile]: { seed: 'x' } }, ['shape.radius', 500]);
    assert.equal(onlyProblem(result, 'wrong-type', /seed/).override, undefined);
  });
});
