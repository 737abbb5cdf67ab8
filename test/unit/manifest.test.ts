import assert from 'node:assert/strict';
import { minimatch } from 'minimatch';
import manifest from '../../package.json';
import { assetKinds } from '../../schemas/kinds';
import { qualityNames } from '../../schemas/preview-options';

describe('the extension manifest', () => {
  const { keybindings, menus, configuration } = manifest.contributes;
  const kinds = Object.values(assetKinds);

  it('gives every kind of asset the language, a New command, and a start when the workspace holds one', () => {
    const [language] = manifest.contributes.languages;
    assert.deepEqual(
      language?.extensions,
      kinds.map(({ suffix }) => suffix),
    );
    const glob = manifest.activationEvents.find((event) => event.startsWith('workspaceContains:'))?.split(':')[1] ?? '';
    const titles = manifest.contributes.commands.map(({ title }) => title.toLowerCase());
    for (const { suffix, title } of kinds) {
      assert.ok(minimatch(`a/b${suffix}`, glob));
      assert.ok(titles.includes(`new ${title.toLowerCase()}…`));
    }
    assert.ok(!minimatch('package.json', glob));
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
