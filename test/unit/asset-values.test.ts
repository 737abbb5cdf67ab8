import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { defaultPreset } from '../../schemas/preset';
import type { ProblemCode } from '../../schemas/problem';
import { codesIn, load, loadPreset, loadScene, onlyProblem, presetIn } from './memory-assets';

describe('preset values', () => {
  it('keep the defaults of all that is left out', async () => {
    const preset = presetIn(await loadPreset({ lighting: { glow: { intensity: 0.5 } } }));
    const { lighting } = defaultPreset;
    assert.deepEqual(preset, {
      ...defaultPreset,
      lighting: { ...lighting, glow: { ...lighting.glow, intensity: 0.5 } },
    });
  });

  it('have six rings by default, the first turning once in 120 s', () => {
    const { rings } = defaultPreset.motion;
    assert.deepEqual(
      rings.map(({ end }) => end),
      [0.1, 0.22, 0.36, 0.54, 0.74, 1],
    );
    assert.deepEqual(
      rings.map(({ speed }) => speed),
      [360 / 120, 2.4, 1.8, 1.25, 0.75, 0.35],
    );
    assert.deepEqual(
      rings.map(({ skew }) => skew),
      [140, 96, 60, 34, 16, 0],
    );
  });

  it('are clamped, with a warning that says what they act as', async () => {
    const result = await loadPreset({ shape: { radius: 5 } });
    onlyProblem(result, 'clamped', /"shape.radius" is 5 and acts as 100:/);
    assert.equal(presetIn(result).shape.radius, 100);
    assert.deepEqual(codesIn(await loadPreset({ shape: { radius: 100 } })), []);
  });

  it('are rounded where they must be whole', async () => {
    const result = await loadPreset({ shape: { resolution: 600.5 } });
    onlyProblem(result, 'clamped', /acts as 601: it takes a whole number/);
    assert.equal(presetIn(result).shape.resolution, 601);
  });

  it('stop a ring with a negative speed, and say how to reverse it', async () => {
    const result = await loadPreset({ motion: { rings: [{ speed: -2 }] } });
    onlyProblem(result, 'clamped', /acts as 0:.*"shape.clockwise"/);
    assert.deepEqual(presetIn(result).motion.rings, [{ end: 1, speed: 0, skew: 140 }]);
  });

  it('decode sRGB colours and leave linear ones', async () => {
    const { lighting } = presetIn(await loadPreset({ lighting: { baseColor: '#FF800a', brimColor: [0.5, 0.25, 0] } }));
    assert.deepEqual(
      lighting.baseColor.map((value) => value.toFixed(5)),
      ['1.00000', '0.21586', '0.00304'],
    );
    assert.deepEqual(lighting.brimColor, [0.5, 0.25, 0]);
  });

  it('give every curve as sorted, whole keys', async () => {
    const result = await loadPreset('{"curves": {"layerTop": 0.8, "anvilFill": [[1, 0], [0, 1, "step"]]}}');
    assert.equal(onlyProblem(result, 'curve-order', /"curves.anvilFill"/).column, 52);
    const { layerTop, anvilFill } = presetIn(result).curves;
    assert.deepEqual(layerTop, [[0, 0.8, 'linear']]);
    assert.equal(JSON.stringify(anvilFill), '[[0,1,"step"],[1,0,"linear"]]');
  });

  const faults: [string, ProblemCode, RegExp][] = [
    ['{"shape": {"raduis": 1}}', 'unknown-key', /"raduis" in "shape". Did you mean "radius"\?/],
    ['{"shape": {"wind": 1}}', 'unknown-key', /Did you mean "windDegrees"\?/],
    ['{"Density": {}}', 'unknown-key', /Did you mean "density"\?/],
    ['{"extent": 1}', 'unknown-key', /inside "lighting.glow"/],
    ['{"shape": {"radius": "4000"}}', 'wrong-type', /not the text "4000". Remove the quotes\.$/],
    ['{"density": {"amount": "0,05"}}', 'wrong-type', /Remove the quotes.*point/],
    ['{"shape": {"radius": null}}', 'wrong-type', /a number, not null/],
    ['{"shape": {"clockwise": 1}}', 'wrong-type', /true or false/],
    ['{"description": 1}', 'wrong-type', /text/],
    ['{"motion": {"transition": "speedblend"}}', 'wrong-type', /Did you mean "speedBlend"\?/],
    ['{"motion": {"rings": []}}', 'wrong-type', /a list of 1 to 6/],
    ['{"motion": {"rings": [{}, 2]}}', 'wrong-type', /"motion.rings.1" must be an object/],
    ['{"motion": {"rings": [{}, {}, {}, {}, {}, {}, {}]}}', 'limit', /limit is 6/],
    ['{"lighting": {"baseColor": "#fff"}}', 'wrong-type', /#rrggbb/],
    ['{"lighting": {"glow": {"center": [0, 0, 0,2]}}}', 'wrong-type', /list of 3 numbers, not a list of 4.*point/],
    ['{"lighting": {"glow": {"center": [0, 0, 2]}}}', 'clamped', /"lighting.glow.center.2" is 2 and acts as 1/],
    ['{"curves": {"layerTop": []}}', 'wrong-type', /\[x, y\] keys/],
    ['{"curves": {"layerTop": [[0,5, 1]]}}', 'wrong-type', /point/],
    ['{"curves": {"layerTop": [[0, 1, "smoth"]]}}', 'wrong-type', /Did you mean "smooth"\?/],
    ['{"curves": {"layerTop": [[0, 1.5]]}}', 'clamped', /acts as 1:/],
  ];
  for (const [text, code, message] of faults) {
    it(`report ${text}`, async () => {
      onlyProblem(await loadPreset(text), code, message);
    });
  }
});

describe('scene values', () => {
  it('default to those of the scene that shows a preset', async () => {
    const { scene } = await loadScene({});
    assert.deepEqual(scene, (await loadPreset({})).scene);
    assert.deepEqual(scene?.storms, [
      { id: 'storm-1', preset: defaultPreset, position: [0, 0], velocity: [0, 0], state: 'mature' },
    ]);
  });

  it('hold none to eight storms, named by their place', async () => {
    assert.deepEqual((await loadScene({ storms: [] })).scene?.storms, []);
    assert.equal((await loadScene({ storms: Array(8).fill({}) })).scene?.storms[7]?.id, 'storm-8');
    onlyProblem(await loadScene({ storms: Array(9).fill({}) }), 'limit', /limit is 8/);
  });

  it('keep a camera above the ground', async () => {
    const result = await loadScene({
      cameras: [{ name: 'low', position: [5, 6, 0], target: [7, 8, 9], fovDegrees: 30 }],
    });
    onlyProblem(result, 'clamped', /acts as 1:/);
    assert.deepEqual(result.scene?.cameras, [
      { name: 'low', position: [5, 6, 1], target: [7, 8, 9], fovDegrees: 30, keys: [] },
    ]);
  });
});

describe('the examples in docs/assets.md', () => {
  it('load without a problem', async () => {
    const blocks = [...readFileSync('docs/assets.md', 'utf8').matchAll(/```jsonc\n\/\/ (\S+)\n([^`]*)```/g)];
    const files = Object.fromEntries(blocks.map(([, name, text]) => [`/${name}`, text]));
    const result = await load({ '/pair.storm-scene.json': undefined, ...files });
    assert.deepEqual([result.problems, result.dependencies.length], [[], blocks.length]);
    assert.equal(presetIn(result).shape.radius, 8000);
  });

  for (const page of ['profiles', 'flow-maps', 'noise', 'scenes', 'weather']) {
    it(`and so does the one in docs/${page}.md`, async () => {
      const [, name, text] = /```jsonc\n\/\/ (\S+)\n([^`]*)```/.exec(readFileSync(`docs/${page}.md`, 'utf8')) ?? [];
      assert.deepEqual((await load({ [`/${name}`]: text })).problems, []);
    });
  }
});
