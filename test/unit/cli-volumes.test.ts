import assert from 'node:assert/strict';
import { writeFileSync } from 'node:fs';
import { json } from 'node:stream/consumers';
import { parseOptions } from '../../engine/export/options';
import { vdbFormat } from '../../engine/export/volumes/vdb-format';
import { CliFolder, sceneName } from '../gpu/cli-folder';
import { sceneWith } from './runtime-scenes';

describe('a volume that cannot be exported', () => {
  const folder = new CliFolder();
  const cases: [title: string, call: string, message: RegExp][] = [
    ['past 1,024 voxels', `${sceneName} --format vdb --out a.vdb --resolution 1025`, /--resolution .* to 1024/],
    ['past the size of a picture', `${sceneName} --format atlas --out a.png --resolution 1024`, /limit of 16384/],
    ['of an unknown storm', `${sceneName} --format ktx2 --out a.ktx2 --storm storm-2`, /Did you mean "storm-1"/],
    ['of an empty sky', 'empty.storm-scene.json --format vdb --out a.vdb', /only storms/],
    [
      'of a hidden storm',
      'empty.storm-scene.json --format vdb --out a.vdb --storm storm-1',
      /"storm-1" is never shown/,
    ],
    ['with a mistyped flag', `${sceneName} --format vdb --out a.vdb --resolutoin 8`, /Did you mean "--resolution"/],
    ['with a negative reach', `${sceneName} --format vdb --out a.vdb --reach -5`, /--reach must be .* 0 to/],
    ['past the last frame', `${sceneName} --format vdb --out a.##.vdb --frames 0-99999999`, /frame 9999999/],
  ];
  for (const [title, call, message] of cases) {
    it(`is refused before the GPU is opened: ${title}`, () => {
      writeFileSync(folder.path('empty.storm-scene.json'), '{ "storms": [{ "state": "hidden" }] }');
      const { status, stderr } = folder.run(`export ${call}`);
      assert.equal(status, 2);
      assert.match(stderr, /^stormwright: .*\n$/);
      assert.match(stderr, message);
      assert.deepEqual(folder.added(), ['empty.storm-scene.json']);
    });
  }
});

describe('a single VDB', () => {
  it('has its resolution at its own time, however far the storms have drawn apart', async () => {
    const scene = await sceneWith({ storms: [{ velocity: [0, 30] }, { velocity: [0, -30] }] });
    const options = parseOptions(vdbFormat.options, { resolution: '16' });
    const job = { scene, asset: { kind: 'scene' as const, value: scene }, options, name: 'a.vdb', time: 7200 };
    const { size } = (await json(vdbFormat.files(job)[1]?.chunks({} as never) ?? assert.fail())) as { size: number[] };
    assert.equal(Math.max(...size), 16);
  });
});
