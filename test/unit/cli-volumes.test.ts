import assert from 'node:assert/strict';
import { writeFileSync } from 'node:fs';
import { CliFolder, sceneName } from '../gpu/cli-folder';

describe('a volume that cannot be exported', () => {
  const folder = new CliFolder();
  const cases: [title: string, call: string, message: RegExp][] = [
    ['past 1,024 voxels', `${sceneName} --format vdb --out a.vdb --resolution 1025`, /--resolution .* to 1024/],
    ['past the size of a picture', `${sceneName} --format atlas --out a.png --resolution 1024`, /limit of 16384/],
    ['of an unknown storm', `${sceneName} --format ktx2 --out a.ktx2 --storm storm-2`, /Did you mean "storm-1"/],
    ['of an empty sky', 'empty.storm-scene.json --format vdb --out a.vdb', /only storms/],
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
