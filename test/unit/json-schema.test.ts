import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import * as fc from 'fast-check';
import { fromJSONSchema } from 'zod';
import { builtinReferences } from '../../schemas/builtins';
import type { Field } from '../../schemas/field';
import { assetKinds } from '../../schemas/kinds';
import { valuesOf, withinRange, withPartReplaced } from './asset-arbitraries';
import { load, loadPreset, loadScene, presetIn } from './memory-assets';

/** Faults of one value alone. JSON Schema cannot express the rest. */
const isAboutOneValue = ({ code, message }: { code: string; message: string }): boolean =>
  [
    'unknown-key',
    'wrong-type',
    'wrong-kind',
    'limit',
    'unsupported-version',
    'clamped',
    'out-of-range',
    'empty-stroke',
  ].includes(code) && !/narrowest ring|for a volume|: here "/.test(message);

const schemaIn = (file: string) => JSON.parse(readFileSync(`schemas/json/${file}`, 'utf8'));

describe('the JSON Schemas', () => {
  for (const { title, root, suffix, schemaFile } of Object.values(assetKinds)) {
    it(`${title}: an independent validator accepts what the loader does`, async () => {
      const validator = fromJSONSchema(schemaIn(schemaFile));
      const strays = fc.constantFrom<unknown>(
        0.5,
        -1,
        3e9,
        1e12,
        'x',
        '#12345g',
        true,
        null,
        [],
        [1, 1],
        [[0, 0, 0]],
        {},
        { x: 1 },
      );
      const route = fc.array(fc.nat(), { minLength: 1, maxLength: 5 });
      const verdicts = new Set<boolean>();
      const property = fc.property(valuesOf(root, withinRange), route, strays, async (sound, turns, stray) => {
        for (const asset of [sound, withPartReplaced(sound, turns, stray)]) {
          const { problems } = await load({ [`/a${suffix}`]: JSON.stringify(asset) });
          const { success } = validator.safeParse(asset);
          assert.equal(success, !problems.some(isAboutOneValue), JSON.stringify(problems));
          verdicts.add(success);
        }
      });
      await fc.assert(property, { seed: 3, numRuns: 500 });
      assert.equal(verdicts.size, 2);
    });

    it(`${title}: every default is within its range`, () => {
      const validator = fromJSONSchema(schemaIn(schemaFile));
      const written = (field: Field): unknown => {
        if (field.type === 'list') return [written(field.item)];
        if (field.type === 'strokes') return [written(field.item)];
        if (field.type === 'points') return [[0, 0]];
        if (field.type === 'material') return 'clouds.wgsl';
        if (field.type === 'image') return 'wind.png';
        if (field.type === 'reference') return builtinReferences(field.kind)[0];
        if (field.type !== 'group') return field.default;
        return Object.fromEntries(Object.entries(field.fields).map(([key, child]) => [key, written(child)]));
      };
      assert.equal(validator.safeParse(written(root)).error, undefined);
    });
  }

  it('give meaning, unit, default and range on hover', () => {
    const { anvil, motion } = schemaIn('storm.schema.json').properties;
    assert.match(
      anvil.properties.twistDegrees.markdownDescription,
      /^\w.*\n\n- Unit: degrees\n- Default: `20`\n- Range: -30 to 30$/,
    );
    assert.match(motion.properties.rings.items.properties.speed.markdownDescription, /`3`, `2.4`, `1.8`/);
  });

  it('allow comments and trailing commas', () => {
    for (const { schemaFile } of Object.values(assetKinds)) {
      const { allowComments, allowTrailingCommas } = schemaIn(schemaFile);
      assert.deepEqual([allowComments, allowTrailingCommas], [true, true]);
    }
  });

  it('offer snippets that load without a problem', async () => {
    const [preset] = schemaIn('storm.schema.json').defaultSnippets;
    const result = await loadPreset(preset.body);
    assert.deepEqual([presetIn(result).seed, result.problems], [preset.body.seed, []]);
    const { scene, problems } = await loadScene(schemaIn('storm-scene.schema.json').defaultSnippets[0].body);
    assert.deepEqual([scene?.cameras.length, problems], [1, []]);
  });
});
