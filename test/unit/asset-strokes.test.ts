import assert from 'node:assert/strict';
import * as fc from 'fast-check';
import type { Intent } from '../../schemas/edit/intent';
import { editedText } from '../../schemas/edit/json-text';
import { fingerprint } from '../../schemas/fingerprint';
import { flowStroke } from '../../schemas/flow';
import type { LoadResult } from '../../schemas/load';
import { withIntent } from '../../schemas/paint/draft';
import { strokeFile, strokesOf } from '../bench/stroke-files.mjs';
import { anyFinite, valuesOf } from './asset-arbitraries';
import {
  codesIn,
  flowFile,
  load,
  loadFlow,
  loadProfile,
  onlyProblem,
  presetFile,
  presetIn,
  profileFile,
  sceneFile,
} from './memory-assets';

const lines = (...strokes: string[]): string =>
  `{ "layers": { "lower": { "strokes": [\n${strokes.join(',\n')}\n] } } }`;
const dot = '{ "points": [[0.5, 0.5]] }';
const lowerIn = (result: LoadResult) => presetIn(result).flow.layers.lower.strokes;

let unseen = 0;
/** Under a name that nothing is remembered of. */
const loadAfresh = (text: string): Promise<LoadResult> => load({ [`/${unseen++}.storm-flow.json`]: text });
const outcome = ({ scene, problems }: LoadResult) => [scene, problems.map((problem) => ({ ...problem, file: '' }))];

describe('strokes in a file', () => {
  for (const [stroke, code, message] of [
    ['{ "points": [] }', 'empty-stroke', /strokes\.1" has no points/],
    ['{ "radius": 0.1 }', 'empty-stroke', /no points/],
    ['{ "points": [0.5, 0.5] , }', undefined, /a point such as/],
    ['{ "points": [[0.5]] }', 'wrong-type', /a point such as/],
    ['{ "points": [[0,5, 0,5]] }', 'wrong-type', /Decimals/],
    ['{ "points": [[0.5, 1e999]] }', 'not-finite', /finite/],
    ['{ "points": [[0.5, 0.5, 7]] }', 'clamped', /acts as 1/],
    ['{ "mode": "erace", "points": [[0, 0]] }', 'wrong-type', /Did you mean "erase"/],
    ['{ "raduis": 0.1, "points": [[0, 0]] }', 'unknown-key', /Did you mean "radius"/],
    ['{ "radius": 0.1, "radius": 0.2, "points": [[0, 0]] }', 'duplicate-key', /"radius"/],
    ['{ "__proto__": 1, "points": [[0, 0]] }', 'unknown-key', /__proto__/],
    ['{ "points": [[0, 0]] } {}', 'syntax', /comma/],
    ['7', 'wrong-type', /an object/],
    [`{ "points": ${JSON.stringify(Array(1025).fill([0, 0]))} }`, 'limit', /1025 entries.*1024/],
  ] as const) {
    it(`reports ${stroke.slice(0, 60)} on its line`, async () => {
      const result = await loadFlow(lines(dot, stroke, dot));
      if (code) onlyProblem(result, code, message);
      assert.match(result.problems[0]?.message ?? '', message);
      assert.deepEqual(new Set(result.problems.map(({ line }) => line)), new Set([3]));
    });
  }

  it('are the same however they are laid out, or set by an override', async () => {
    const property = fc.property(fc.array(valuesOf(flowStroke, anyFinite), { maxLength: 5 }), async (strokes) => {
      const written = { layers: { lower: { strokes } } };
      const plain = await loadFlow(written);
      const spread = JSON.stringify(written, undefined, '\t').replace(/([\d"\]}])\n/g, '$1, /* } */\r\n');
      const typed = await loadFlow(`\uFEFF${spread}`);
      assert.deepEqual([typed.scene, codesIn(typed)], [plain.scene, codesIn(plain)]);
      const overrides = [{ path: 'layers.lower.strokes', value: JSON.parse(JSON.stringify(strokes)) }];
      assert.deepEqual((await load({ [flowFile]: {} }, { overrides })).scene, plain.scene);
    });
    await fc.assert(property, { seed: 4, numRuns: 200 });
  });

  it('load after any edit as they would in a file never seen before', async () => {
    const clean = strokeFile('flow', 300).split('\n');
    const place = fc.oneof(
      fc.nat(clean.length),
      fc.integer({ min: 258, max: 263 }),
      fc.integer({ min: 302, max: 306 }),
    );
    const scrap = fc.constantFrom(
      [],
      [`${dot},`],
      [`,${dot}`],
      ['// note'],
      ['/*'],
      ['{ "radius": 9, "points": [[0, 0]] },'],
      [']'],
    );
    const sound = new Set<boolean>();
    const property = fc.property(place, fc.nat(1), scrap, async (line, cut, added) => {
      const text = clean.toSpliced(line, cut, ...added).join('\n');
      const result = await loadFlow(text);
      assert.deepEqual(outcome(result), outcome(await loadAfresh(text)));
      sound.add(result.scene !== undefined);
    });
    await fc.assert(property, { seed: 5, numRuns: 80 });
    assert.equal(sound.size, 2);
  });

  it('are not read again where their text has not changed', async () => {
    const before = lowerIn(await loadFlow(strokeFile('flow', 600)));
    assert.equal(lowerIn(await loadFlow(strokeFile('flow', 600, { resolution: 64 }))), before);
    const after = lowerIn(await loadFlow(strokeFile('flow', 601)));
    assert.deepEqual(
      after.blocks.map((block, index) => block === before.blocks[index]),
      [true, true, false],
    );
  });

  it('have a short fingerprint that follows their content', async () => {
    const of = async (text: string) => fingerprint(presetIn(await loadAfresh(text)).flow);
    const text = strokeFile('flow', 600);
    assert.ok((await of(text)).length < 400);
    assert.equal(await of(text.replaceAll(' ', '')), await of(text));
    assert.notEqual(await of(text.replace('"radius": 0.0', '"radius": 0.1')), await of(text));
  });

  it('stop at 50,000 in an asset, over all its lists', async () => {
    const withCounts = (lower: number, upper: number) =>
      loadFlow(
        `{"layers": {"lower": {"strokes": [${`${dot},\n`.repeat(lower)}]}, "upper": {"strokes": [${`${dot},\n`.repeat(upper)}]}}}`,
      );
    assert.equal(lowerIn(await withCounts(30_000, 20_000)).count, 30_000);
    assert.equal(onlyProblem(await withCounts(30_001, 20_000), 'limit', /50000/).line, 50_001);
  });

  it('stop at an amount of paint that depends on the resolution', async () => {
    // Each passes over π/4 + 1 surfaces: 600 × 1.785 × 2048² = 4.49 billion texels.
    const strokes = Array(600).fill({
      radius: 0.5,
      points: [
        [0, 0],
        [1, 0],
      ],
    });
    const at = (resolution: number) => loadFlow({ resolution, layers: { upper: { strokes } } });
    onlyProblem(await at(2048), 'limit', /2048 × 2048.* 4.5 billion texels.* 2 billion/);
    assert.deepEqual((await at(1024)).problems, []);
  });

  it('report only the first of many warnings, and nothing but the version in a newer file', async () => {
    const text = lines(...Array(500).fill('{ "points": [[640, 480]] }'));
    assert.equal((await loadFlow(text)).problems.length, 100);
    const newer = lines(...Array(500).fill('{ "path": "M 0 0" }')).replace(/}$/, ', "version": 2 }');
    onlyProblem(await loadFlow(newer), 'unsupported-version', /version 2/);
  });
});

describe('an edit shown on a loaded value', () => {
  const [stroke] = strokesOf('profile', 1, 9);
  const intents: Intent[] = [
    { op: 'insert', path: ['keys', 1, 'strokes'], value: stroke },
    {
      op: 'set',
      path: ['keys', 0, 'topCurve'],
      value: [
        [0, 0.5],
        [1, 0.9, 'smooth'],
      ],
    },
    { op: 'set', path: ['keys', 1, 'time'], value: 42 },
    { op: 'set', path: ['loop'], value: true },
    { op: 'remove', path: ['keys', 0, 'strokes'] },
    { op: 'remove', path: ['keys', 1] },
    { op: 'insert', path: ['keys'], value: { time: 7, topFade: 0.3, strokes: [stroke] }, index: 1 },
    { op: 'move', path: ['keys'], from: 0, to: 1 },
  ];
  for (const intent of intents) {
    it(`equals the edited text: ${JSON.stringify(intent).slice(0, 70)}`, async () => {
      const text = strokeFile('profile', 512, { lists: 2 });
      const before = presetIn(await loadProfile(text)).profile;
      const after = presetIn(await loadProfile(editedText(text, intent))).profile;
      assert.deepEqual(withIntent('profile', before, intent), after);
      assert.notDeepEqual(before, after);
    });
  }
});

describe('profiles and flow maps on a storm', () => {
  const files = {
    [sceneFile]: { storms: [{ preset: 'a.storm.json' }], clock: { hour: 20 } },
    [presetFile]: { seed: 9, profile: 'a.storm-profile.json', flow: 'a.storm-flow.json' },
    [profileFile]: { keys: [{ topFade: 0.3 }] },
    [flowFile]: { cycleSeconds: 7 },
  };
  const profileOn = (shownOn: string, others = {}) => load({ [profileFile]: '', ...files, ...others }, { shownOn });

  it('take overrides through the preset, whether or not it names a file', async () => {
    const overrides = [
      { path: 'storms.0.preset.profile.keys.0.bottomFade', value: 0.4 },
      { path: 'storms.0.preset.flow.strength.2', value: 5 },
    ];
    for (const [preset, topFade] of [
      [files[presetFile], 0.3],
      [{}, 0.1],
    ] as const) {
      const { profile, flow } = presetIn(await load({ ...files, [presetFile]: preset }, { overrides }));
      assert.deepEqual([profile.keys[0]?.topFade, profile.keys[0]?.bottomFade, flow.strength[2]], [topFade, 0.4, 5]);
    }
    const single = [{ path: 'layers.lower.strokes.0.radius', value: 0.1 }];
    onlyProblem(await load({ [flowFile]: lines(dot) }, { overrides: single }), 'unknown-key', /whole list/);
  });

  it('are shown on the default storm, or on the preset or scene that is asked for', async () => {
    const alone = presetIn(await loadProfile(files[profileFile]));
    assert.deepEqual([alone.seed, alone.profile.keys[0]?.topFade], [4, 0.3]);
    const result = await profileOn(sceneFile);
    const { seed, profile } = presetIn(result);
    assert.deepEqual([seed, result.scene?.clock.hour, result.origins.get(profile)], [9, 20, profileFile]);
    assert.deepEqual(result.dependencies, [profileFile, sceneFile, presetFile, flowFile]);
  });

  it('go back to the default storm when that file is gone or drops them, and wait while it has errors', async () => {
    assert.equal(presetIn(await profileOn('/gone.storm.json')).seed, 4);
    const dropped = await profileOn(presetFile, { [presetFile]: { seed: 9 } });
    assert.deepEqual([presetIn(dropped).seed, dropped.dependencies], [4, [profileFile, presetFile]]);
    onlyProblem(await profileOn(presetFile, { [presetFile]: '{' }), 'syntax', /not closed/);
  });
});
