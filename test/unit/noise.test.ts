import assert from 'node:assert/strict';
import { effect, signal } from '@preact/signals';
import * as fc from 'fast-check';
import { noiseSum } from '../../engine/runtime/noise-layers';
import { patternOf } from '../../engine/runtime/noise-values';
import { contentAfter } from '../../schemas/edit/acting';
import { assetKinds } from '../../schemas/kinds';
import { noiseRoleNames, type Noise, type NoiseChannel } from '../../schemas/noise';
import { defaultPreset, type Preset } from '../../schemas/preset';
import type { ProblemCode } from '../../schemas/problem';
import { asVolume } from '../../schemas/rules/noise';
import { sanitised } from '../../schemas/sanitise';
import { fittedRange, levelsOf, slicesOf, surveySampling } from '../../webview/editors/noise/noise-samples';
import { eventually } from '../launch/eventually';
import { codesIn, load, onlyProblem, presetFile, presetIn } from './memory-assets';

const file = '/a.storm-noise.json';
const loadNoise = (content: unknown) => load({ [file]: content });
const noiseFrom = async (content: unknown) => (await loadNoise(content)).value as Noise;
const types = ['perlin', 'worley', 'perlinWorley', 'curl'];

describe('a noise recipe', () => {
  const faults: [text: string, code: ProblemCode, message: RegExp, acting?: Partial<NoiseChannel>][] = [
    ['"channels": [{\n"frequency": 4.4 }]', 'cannot-tile', /4\.4 and acts as 4/, { frequency: 4 }],
    ['"resolution": 16, "channels": [{\n"frequency": 9.5 }]', 'too-fine', /acts as 8/, { frequency: 8 }],
    ['"channels": [{ "frequency": 9,\n"octaves": 4 }]', 'too-fine', /acts as 2.*would have 36/, { octaves: 2 }],
    ['"channels": [{\n"range": [0.9, 0.1] }]', 'value-order', /invert/, { range: [0.1, 0.9] }],
    ['"channels": [{\n"range": [0.5, 0.5] }]', 'value-order', /0\.499/, { range: [0.499, 0.5] }],
    ['"extends": "builtin:curl",\n"resolution": 257', 'limit', /for a volume is 256/],
    ['"dimensions": 2,\n"resolution": 4097', 'limit', /limit is 4096/],
    ['\n"channels": [{}, {}, {}, {}, {}]', 'limit', /4/],
    ['"channels": [{\n"type": "worly" }]', 'wrong-type', /Did you mean "worley"/],
  ];
  for (const [text, code, message, acting] of faults) {
    it(`reports ${code} on its line for ${text.replace('\n', ' ')}`, async () => {
      const result = await loadNoise(`{ ${text} }`);
      assert.equal(onlyProblem(result, code, message).line, 2);
      const channel = (result.value as Noise | undefined)?.channels[0];
      assert.deepEqual(channel, acting && { ...channel, ...acting });
    });
  }

  it('blames a resolution that is too low for the channels that it inherits', async () => {
    const { problems } = await loadNoise('{ "extends": "builtin:shape",\n"resolution": 32 }');
    assert.deepEqual(
      problems.map((problem) => [problem.code, problem.file, problem.line]),
      [['too-fine', file, 2]],
    );
  });

  it('acts as whole cells of two texels or more, and as itself when it is loaded again', async () => {
    const anyNumber = (max: number) => fc.double({ min: -1, max, noNaN: true });
    const channel = fc.record({
      type: fc.constantFrom(...types),
      frequency: anyNumber(3000),
      octaves: anyNumber(12),
      range: fc.tuple(anyNumber(3), anyNumber(3)),
    });
    const recipes = fc.record({
      dimensions: fc.constantFrom(2, 3),
      resolution: fc.integer({ min: 0, max: 256 }),
      channels: fc.array(channel, { minLength: 1, maxLength: 4 }),
    });
    const property = fc.property(recipes, async (written) => {
      const noise = await noiseFrom(written);
      for (const each of [noise, asVolume(noise)]) {
        each.channels.forEach((own, index) => {
          const { worley, perlin } = noiseSum(each, own, index);
          assert.ok([...worley, ...perlin].every(({ cells }) => cells % 1 === 0 && 2 * cells <= each.resolution));
          assert.ok(own.range[1] - own.range[0] > 0.0009);
        });
      }
      const again = await loadNoise(noise);
      assert.deepEqual([again.value, again.problems], [noise, []]);
    });
    await fc.assert(property, { seed: 8, numRuns: 300 });
  });

  it('starts as the built-in shape when it is new, and is shown as the noise that it names', async () => {
    assert.deepEqual(presetIn(await loadNoise(assetKinds.noise.root.example)), defaultPreset);
    for (const role of noiseRoleNames) {
      const { noise } = presetIn(await loadNoise({ extends: `builtin:${role}`, seed: 77 }));
      assert.deepEqual(noise, { ...defaultPreset.noise, [role]: { ...defaultPreset.noise[role], seed: 77 } });
    }
  });

  it('is a flow with no sources if its channels are curl', async () => {
    for (const dimensions of [2, 3]) {
      const channels = Array(dimensions).fill({ type: 'curl', frequency: 2 });
      const noise = await noiseFrom({ dimensions, resolution: 256, channels });
      const patterns = noise.channels.map((channel, index) => patternOf(noise, channel, index));
      let [divergence, slopes] = [0, 0];
      for (let at = 1; at < 250; at++) {
        const texel = [at, (at * 37) % 256, (at * 91) % 256];
        const along = patterns.map(
          (pattern, axis) =>
            pattern(texel.with(axis, (texel[axis] ?? 0) + 3) as never) -
            pattern(texel.with(axis, (texel[axis] ?? 0) - 3) as never),
        );
        divergence += Math.abs(along.reduce((sum, slope) => sum + slope));
        slopes += along.reduce((sum, slope) => sum + Math.abs(slope), 0);
      }
      assert.ok(divergence < 0.05 * slopes, `${divergence / slopes} in ${dimensions}D`);
    }
  });

  it('gets a mean of 0.5 from a fitted range, which clamps little', async () => {
    const noise = await noiseFrom({ channels: types.map((type) => ({ type, octaves: 2, range: [-1, 0.9] })) });
    noise.channels.forEach((channel, index) => {
      const values = surveySampling(noise, index).run();
      assert.ok(levelsOf(values, channel).mean > 0.6);
      const { mean, black, white } = levelsOf(values, { ...channel, range: fittedRange(values, channel) });
      assert.ok(Math.abs(mean - 0.5) < 0.02 && black + white > 0 && black + white < 0.06, `${[mean, black, white]}`);
    });
  });
});

describe("a preset's noise", () => {
  it('is inherited one role at a time, and a flat one acts as a volume', async () => {
    const result = await load({
      [presetFile]: { extends: 'b.storm.json', noise: { detail: 'a.storm-noise.json' } },
      '/b.storm.json': { noise: { shape: 'builtin:detail' } },
      [file]: { dimensions: 2, resolution: 1024, channels: [{ frequency: 300 }] },
    });
    onlyProblem(result, 'flat-noise', /"noise\.detail" is 2D.*128³/);
    const { shape, detail, curl } = presetIn(result).noise;
    assert.deepEqual([shape, curl], [defaultPreset.noise.detail, defaultPreset.noise.curl]);
    assert.equal(asVolume(detail).channels[0]?.frequency, 64);
    assert.deepEqual(codesIn(await load({ [presetFile]: { noise: { curl: 'builtin:fair' } } })), ['missing-reference']);
  });

  it('can be written into a preset by a program', () => {
    const { noise } = sanitised({ noise: { curl: { channels: [{ frequency: 2.2 }] } } });
    assert.deepEqual([noise.curl.channels[0]?.frequency, noise.shape], [2, defaultPreset.noise.shape]);
    assert.throws(() => sanitised({ noise: { shap: {} } }), /Did you mean "shape"/);
    assert.throws(() => sanitised({ noise: { shape: { resolution: 300 } } }), /limit for a volume/);
    assert.throws(() => sanitised({ noise: { shape: 'a.storm-noise.json' } }), /cannot refer/);
  });

  it('keeps its three defaults apart through an edit', () => {
    const content = { written: {}, ancestors: [], value: defaultPreset };
    const { value } = contentAfter('preset', content, { op: 'set', path: ['seed'], value: 9 });
    assert.deepEqual((value as Preset).noise, defaultPreset.noise);
  });
});

describe("the noise editor's slices", () => {
  it('are coarse at once, and whole after a pause, for the last recipe alone', async () => {
    const sideFor = (seed: number): number =>
      Math.sqrt(
        slicesOf({ ...defaultPreset.noise.shape, seed }, [0], { plane: 'xy', at: 0, side: 96 })[0]?.length ?? 0,
      );
    const sides: number[] = [];
    const seed = signal(1);
    const stop = effect(() => void sides.push(sideFor(seed.value)));
    seed.value = 2;
    await eventually(() => assert.deepEqual(sides, [48, 48, 96]));
    stop();
    assert.equal(sideFor(1), 48);
  });
});
