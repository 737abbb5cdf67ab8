import assert from 'node:assert/strict';
import manifest from '../../package.json';
import { assetKinds } from '../../schemas/kinds';
import { qualityNames } from '../../schemas/preview-options';

describe('the extension manifest', () => {
  const { languages, jsonValidation, keybindings, menus, configuration } = manifest.contributes;
  const kinds = Object.values(assetKinds);

  it('registers every kind of asset as JSON with comments, with its schema', () => {
    assert.deepEqual(languages, [{ id: 'jsonc', extensions: kinds.map(({ suffix }) => suffix) }]);
    assert.deepEqual(
      jsonValidation,
      kinds.map(({ suffix, schemaFile }) => ({ fileMatch: `*${suffix}`, url: `./schemas/json/${schemaFile}` })),
    );
  });

  it('offers the preview for every kind of asset, and for no other file', () => {
    const offers = [...keybindings, ...menus['editor/title'], ...menus['explorer/context']];
    for (const { when } of offers.filter(({ command }) => command === 'stormwright.openPreviewToSide')) {
      const pattern = new RegExp(/resourceFilename =~ \/(.*)\/i$/.exec(when)?.[1] ?? '');
      assert.ok(kinds.every(({ suffix }) => pattern.test(`a${suffix}`)));
      assert.ok(!pattern.test('package.json'));
    }
  });

  it('offers every quality as a setting', () => {
    assert.deepEqual(configuration.properties['stormwright.preview.quality'].enum, ['auto', ...qualityNames]);
  });
});
