import assert from 'node:assert/strict';
import { writeFileSync } from 'node:fs';
import type { OptionTexts } from '../../engine/export/options';
import type { FlowMap } from '../../schemas/flow';
import { FlowPainter, flowVelocity } from '../../schemas/paint/flow';
import { flowFile, loadFlow, presetFile, profileFile, sceneFile, type Files } from '../unit/memory-assets';
import { CliFolder } from './cli-folder';
import { plainPreset } from './fixtures';
import { gpuTest } from './harness';
import { assertAbove, assertBelow, assertNear } from './measure';
import { exportTextures, readTexturePng } from './texture-files';

const noiseFile = '/a.storm-noise.json';
const dab = (x: number, y: number, rgba: number[]) => ({
  mode: 'fixed',
  radius: 0.2,
  opacity: 1,
  rgba,
  points: [[x, y]],
});
/** Northward in the north-west, and eastward and up, at the least speed, in the south-east. */
const wind = {
  resolution: 32,
  layers: { lower: { strokes: [dab(0.25, 0.75, [0.5, 1, 0.5, 0.5]), dab(0.75, 0.25, [0.8, 0.5, 0.9, 0.0002])] } },
};

function assertTexel(texel: number[], expected: number[], tolerance = 1e-4): void {
  assert.equal(texel.length, expected.length);
  expected.forEach((value, channel) => assertNear(texel[channel] ?? NaN, value, tolerance, `Channel ${channel}`));
}

describe('exported textures, as OpenImageIO reads them', () => {
  const folder = new CliFolder();
  const exported = (files: Files, texts?: OptionTexts) => exportTextures(folder.path(''), files, texts);
  const read = (name: string) => readTexturePng(folder.path(`a.${name}.png`));

  gpuTest('hold a flow layer with north up, and its direction where there is next to no speed', async () => {
    await exported({ [flowFile]: wind });
    const { at } = read('flow-lower');
    assertTexel(at(8, 8), [0.5, 1, 0.5, 0.5]);
    assertTexel(at(24, 24), [0.8, 0.5, 0.9, 0.0002], 2e-5);
    assertTexel(at(8, 24), [0.5, 0.5, 0.5, 0]);
  });

  gpuTest('give the same wind as the base image of a flow map', async () => {
    await exported({ [flowFile]: wind });
    const again = { resolution: 32, layers: { lower: { image: 'a.png' } } };
    const loaded = [await loadFlow(wind), await loadFlow(again, { '/a.png': folder.read('a.flow-lower.png') })];
    const [first = [], second] = loaded.map(({ value }) => {
      const { texels } = new FlowPainter().paint((value as FlowMap).layers.lower, 32);
      return Array.from({ length: 32 * 32 }, (_, at) => flowVelocity(texels, at, [0, 0, 0])).flat();
    });
    assertAbove(Math.max(...first), 0.49, 'The fastest wind');
    const errors = first.map((value, at) => Math.abs(value - (second?.[at] ?? NaN)));
    assertBelow(Math.max(...errors), 1e-4, 'The largest difference');
  });

  gpuTest('hold flow as velocity, at another size, and with green flipped', async () => {
    await exported({ [flowFile]: wind }, { flow: 'velocity', resolution: '16' });
    assertTexel(read('flow-lower').at(4, 4), [0.5, 0.75, 0]);
    await exported({ [flowFile]: wind }, { flow: 'velocity', flipGreen: 'true' });
    const { at } = read('flow-lower');
    assertTexel(at(8, 8), [0.5, 0.25, 0]);
    assertTexel(at(8, 24), [0.5, 0.5, 0]);
  });

  gpuTest('hold each key of a profile, with the foot of its surfaces in the last row', async () => {
    const ramp = [
      [0, 0.2],
      [1, 0.9],
    ];
    const keys = [{ topCurve: 1 }, { time: 7, topCurve: ramp, topFade: 0.01, anvilCurve: 0, bottomFade: 0.01 }];
    const [, second] = await exported({ [profileFile]: { keys } });
    assert.deepEqual([second.file, second.time], ['a.profile-1.png', 7]);
    const { at } = read('profile-1');
    assertTexel(at(5, 64), [0, 0, 1]);
    assertTexel(at(5, 110), [1, 0, 1]);
    assertTexel(at(120, 30), [1, 0, 1]);
  });

  gpuTest('hold the shape maps evenly, within the bounds that the sidecar gives', async () => {
    const preset = {
      ...plainPreset,
      anvil: { strength: 1, twistDegrees: 40 },
      curves: {
        bodyCoverage: 0.8,
        layerBottom: 0.25,
        layerTop: [
          [0, 1],
          [1, 0],
        ],
      },
      structure: { anvilPlume: { strength: 1 } },
    };
    const [bodyFacts, anvilFacts] = await exported({ [presetFile]: preset }, { maps: 'shape', resolution: '102' });
    assert.deepEqual(bodyFacts.bounds, { min: [-5100, -5100], max: [5100, 5100] });
    const [body, anvil] = [read('shape-body'), read('shape-anvil')];
    // A texel is 100 m, and the outline is pulled in by up to 16 %.
    for (const x of [61, 71, 81]) {
      const [coverage = NaN, , bottom = NaN, top = NaN] = body.at(x, 51);
      assertTexel([coverage, bottom], [0.8, 0.25], 0.002);
      assertNear((1 - top) / ((x - 50.5) / 50), 1.08, 0.09, 'The radius that the top gives, over the true one');
    }
    assert.equal(body.at(0, 0)[0], 0);

    const { min, max } = anvilFacts.bounds;
    const texel = (max[0] - min[0]) / anvil.width;
    assertNear(anvil.height * texel, max[1] - min[1], texel, 'The height in metres');
    const at = (x: number, y: number) => anvil.at(Math.floor((x - min[0]) / texel), Math.floor((max[1] - y) / texel));
    assertAbove(at(20_000, 0)[0] ?? NaN, 0.2, 'The fill downwind');
    assert.equal(at(min[0], 0)[0], 0);
    // The storm turns anticlockwise, and the twist takes its anvil to the left of the wind.
    assertAbove((at(6000, 7000)[1] ?? NaN) - (at(6000, -7000)[1] ?? NaN), 0.05, 'The twist to the left');
  });

  gpuTest('hold one channel of noise as grey, and two as colour', async () => {
    for (const [count, channels] of [
      [1, 1],
      [2, 3],
    ]) {
      await exported({ [noiseFile]: { resolution: 8, channels: Array(count).fill({}) } });
      const texture = read('noise');
      assert.deepEqual([texture.width, texture.height, texture.channels], [16, 32, channels]);
    }
  });

  gpuTest("are numbered by a scene's storms, whatever their ids", async () => {
    const scene = { [sceneFile]: { storms: [{ id: '../up' }, { id: 'b' }] } };
    const listed = async (texts: OptionTexts) =>
      (await exported(scene, { maps: 'profile', ...texts })).map(({ file, storm }: never) => `${file} ${storm}`);
    assert.deepEqual(await listed({ storm: 'b' }), ['a.2.profile-0.png b']);
    assert.deepEqual(await listed({}), ['a.1.profile-0.png ../up', 'a.2.profile-0.png b']);
  });

  gpuTest('are refused, with nothing written, when they cannot be made', async () => {
    const refusals: [Files, OptionTexts, RegExp][] = [
      [{ [noiseFile]: {} }, { resolution: '512' }, /limit on the resolution of a 3D noise is 256/],
      [{ [noiseFile]: { resolution: 251 } }, {}, /251 slices make no grid/],
      [{ [noiseFile]: {} }, { maps: 'flow' }, /A noise has no flow textures/],
      [{ [presetFile]: {} }, { resolution: '32' }, /noise-shape .* needs a resolution of 38/],
      [{ [flowFile]: {} }, { resolution: '4096' }, /flow map is 2048/],
      [{ [sceneFile]: { storms: [] } }, {}, /has none/],
      [{ [sceneFile]: {} }, { storm: 'storm1' }, /storm-1/],
    ];
    for (const [files, texts, message] of refusals) await assert.rejects(exported(files, texts), message);
    assert.deepEqual(folder.added(), []);
  });

  it('come from the command line, for all that a preset has', () => {
    writeFileSync(folder.path('w.storm-flow.json'), JSON.stringify(wind));
    const { status, stdout, stderr } = folder.run(
      'export a.storm.json --format textures --out t --resolution 40 ' +
        '--flow velocity --flip-green --set flow="w.storm-flow.json"',
    );
    assert.equal(status, 0, stderr);
    const maps =
      'shape-body shape-anvil profile-0 flow-lower flow-middle flow-upper noise-shape noise-detail noise-curl';
    const names = [...maps.split(' ').map((map) => `t/a.${map}.png`), 't/a.textures.json'];
    assert.deepEqual(stdout.trim().replaceAll('\\', '/').split('\n'), names);
    assertTexel(readTexturePng(folder.path('t/a.flow-lower.png')).at(10, 10), [0.5, 0.25, 0]);
  });
});
