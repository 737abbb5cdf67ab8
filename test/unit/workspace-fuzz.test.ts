import assert from 'node:assert/strict';
import * as fc from 'fast-check';
import { parse, type ParseError } from 'jsonc-parser';
import { problemPage } from '../../schemas/describe/problem-page';
import { problemGuides } from '../../schemas/describe/problem-guide';
import { editedText } from '../../schemas/edit/json-text';
import { assetKindNames, assetKinds } from '../../schemas/kinds';
import type { LoadResult } from '../../schemas/load';
import { Lines } from '../../schemas/load/lines';
import { ProfilePainter } from '../../schemas/paint/profile';
import { isError, problemCodes, type Problem } from '../../schemas/problem';
import { paintableSurfaces, profileFields, type Profile } from '../../schemas/profile';
import { hasDensity } from '../../schemas/rules/density';
import { referencesIn } from '../../schemas/workspace/references';
import { anyFinite, valuesOf, withinRange, withPartReplaced } from './asset-arbitraries';
import { codesIn, load, loadPreset, onlyProblem, presetFile } from './memory-assets';

const scraps = fc.oneof(
  fc.constantFrom(
    ...'{}[]",:\\/*-+.e09 \t\r\n\0é',
    '',
    '//',
    '/*',
    '*/',
    '\\u12',
    'e999',
    'e-999',
    'null',
    'NaN',
    '"__proto__":',
  ),
  fc.json({ maxDepth: 2 }),
);
const damage = fc.array(fc.tuple(fc.nat(), fc.nat(4), scraps), { maxLength: 3 });

function damaged(text: string, cuts: [number, number, string][]): string {
  return cuts.reduce((all, [place, length, scrap]) => {
    const start = place % (all.length + 1);
    return all.slice(0, start) + scrap + all.slice(start + length);
  }, text);
}

/** Every number in a value must fit the GPU's 32-bit floats. */
function assertFinite(value: unknown, path = ''): void {
  if (typeof value === 'number') assert.ok(Number.isFinite(Math.fround(value)), `${path} is ${value}`);
  if (typeof value !== 'object' || value === null) return;
  for (const [key, part] of Object.entries(value)) assertFinite(part, `${path}.${key}`);
}

function textOf(text: string, { line, column, endLine, endColumn }: Problem): [start: number, end: number] {
  const starts = [0, ...[...text.matchAll(/\r\n?|\n/g)].map((match) => match.index + match[0].length)];
  return [(starts[line - 1] ?? NaN) + column - 1, (starts[endLine - 1] ?? NaN) + endColumn - 1];
}

function withFirstFix(text: string, problem: Problem): string {
  const [fix] = problem.fixes ?? [];
  assert.ok(fix && !('create' in fix), problem.message);
  if ('intent' in fix) return editedText(text, fix.intent);
  const [start, end] = textOf(text, problem);
  return text.slice(0, start) + JSON.stringify(fix.write) + text.slice(end);
}

describe('a damaged asset', () => {
  for (const kind of assetKindNames) {
    const { root, suffix } = assetKinds[kind];
    it(`of kind ${kind} is refused or gives finite numbers, and is JSON exactly if another parser says so`, async () => {
      const outcomes = new Set<string>();
      const strays = fc.oneof(fc.double(), fc.constantFrom(5e-324, 1e-40, -0), fc.jsonValue({ maxDepth: 2 }));
      const texts = fc
        .tuple(valuesOf(root, anyFinite), fc.array(fc.nat(), { maxLength: 6 }), strays, fc.boolean(), damage)
        .map(([asset, route, stray, isStray, cuts]) =>
          damaged(
            JSON.stringify(isStray ? withPartReplaced(asset, route, stray) : asset, undefined, cuts.length),
            cuts,
          ),
        );
      const property = fc.property(texts, async (text) => {
        const { scene, problems } = await load({ [`/a${suffix}`]: text });
        assert.equal(scene === undefined, problems.some(isError));
        assertFinite(scene);
        for (const problem of problems) {
          const [start, end] = textOf(text, problem);
          assert.ok(start <= end && end <= text.length && !problem.message.includes('undefined'), problem.message);
        }
        for (const { offset, length, path } of referencesIn(`a${suffix}`, text)) {
          assert.equal(JSON.parse(text.slice(offset, offset + length)), path);
        }
        const errors: ParseError[] = [];
        parse(text, errors, { allowTrailingComma: true, allowEmptyContent: true });
        const isRefused = problems.some(
          ({ code, message }) => ['syntax', 'encoding'].includes(code) || message.includes('NaN and'),
        );
        assert.equal(isRefused, errors.length > 0);
        outcomes.add(scene ? 'drawn' : isRefused ? 'not JSON' : 'in error');
      });
      await fc.assert(property, { seed: 13, numRuns: Number(process.env.STORMWRIGHT_FUZZ_RUNS ?? 500) });
      assert.equal(outcomes.size, 3);
    });
  }
});

describe('a position in a text', () => {
  it('counts each kind of line end once, wherever it falls', async () => {
    const texts = fc.array(fc.constantFrom('\r\n', '\n', '\r', 'a', 'a'.repeat(509)), { maxLength: 30 });
    const property = fc.property(texts, fc.nat(), (parts, place) => {
      const text = `${parts.join('')}.`;
      const offset = place % text.length;
      fc.pre(text.slice(offset - 1, offset + 1) !== '\r\n');
      const before = text.slice(0, offset).split(/\r\n?|\n/);
      assert.deepEqual(new Lines(text).positionOf(offset), [before.length, (before.at(-1)?.length ?? 0) + 1]);
    });
    await fc.assert(property, { seed: 2, numRuns: 2000 });
  });
});

describe('the density of a profile', () => {
  it('is judged as a full replay would judge it', async () => {
    const verdicts = new Set<boolean>();
    const eraser = fc.record({
      surface: fc.constantFrom(...paintableSurfaces),
      mode: fc.constant('overwrite'),
      value: fc.constantFrom(0, 0, 0.001, 0.03),
      radius: fc.integer({ min: 1, max: 64 }),
      points: fc.constantFrom(
        [
          [0, 0],
          [1, 0],
        ],
        [
          [0.1, 0.1],
          [0.9, 0.1],
        ],
        [[0.5, 0.5]],
      ),
    });
    const low = fc.nat(20).map((step) => step / 50);
    const erased = fc.record({
      topCurve: low,
      anvilCurve: low,
      topFade: low,
      strokes: fc.array(eraser, { maxLength: 5 }),
    });
    const profiles = fc.oneof(
      valuesOf(profileFields, withinRange),
      erased.map((key) => ({ keys: [key] })),
    );
    const property = fc.property(profiles, async (written) => {
      const [key] = ((await load({ '/a.storm-profile.json': written })).value as Profile).keys;
      assert.ok(key);
      const painted = new ProfilePainter().paint(key);
      for (const surface of paintableSurfaces) {
        const isDense = painted[surface].some((value) => Math.round(255 * value) > 0);
        assert.equal(hasDensity(key, [surface]), isDense);
        verdicts.add(isDense);
      }
    });
    await fc.assert(property, { seed: 4, numRuns: 200 });
    assert.equal(verdicts.size, 2);
  });

  it('makes a storm invisible together with the preset', async () => {
    const withKey = (preset: object, key: object): Promise<LoadResult> =>
      load({ [presetFile]: { ...preset, profile: 'p.storm-profile.json' }, '/p.storm-profile.json': { keys: [key] } });
    onlyProblem(await withKey({ anvil: { depth: 0 } }, { topCurve: 0 }), 'invisible-storm', /top surface is empty/);
    onlyProblem(await withKey({ curves: { bodyCoverage: 0 } }, { anvilCurve: 0 }), 'invisible-storm', /anvil surface/);
    assert.deepEqual(codesIn(await withKey({ anvil: { depth: 0 } }, { anvilCurve: 0 })), []);
  });
});

describe('the first fix of a problem', () => {
  const cases = [
    ['{ "seed": "12" }', '{ "seed": 12 }'],
    ['{ "shape": { "clockwise": "true" } }', '{ "shape": { "clockwise": true } }'],
    ['{ "motion": { "transition": "speed" } }', '{ "motion": { "transition": "speedBlend" } }'],
    ['{ "extends": "builtin:clasic" }', '{ "extends": "builtin:classic" }'],
    ['{ "seed": 1, "remarks": "x" }', '{ "seed": 1 }'],
    ['{ "seed": 1, "sed": 2 }', '{ "seed": 1 }'],
    ['{ "shape": { "clockwise": true }, "windDegrees": 9 }', '{ "shape": { "clockwise": true, "windDegrees": 9 } }'],
    ['{ "shape": { "windDegrees": 1 }, "windDegrees": 9 }', '{ "shape": { "windDegrees": 1 } }'],
    [
      '{ "curves": { "anvilFill": [[1, 0], [0.5, 1, "step"], [0, 1]] } }',
      '{ "curves": { "anvilFill": [[0, 1], [0.5, 1, "step"], [1, 0]] } }',
    ],
    ['{ "motion": { "rings": [{ "end": 0.5, "speed": 1 }] } }', '{ "motion": { "rings": [{ "speed": 1 }] } }'],
    [
      '{ "motion": { "rings": [{ "end": 0.5 }, { "end": 0.5 }, {}] } }',
      '{ "motion": { "rings": [{ "end": 0.5 }, { "end": 0.51 }, {}] } }',
    ],
    [
      '{ "motion": { "rings": [{ "end": 0.5 }, { "skew": 1 }, {}] } }',
      '{ "motion": { "rings": [{ "skew": 1, "end": 0.22 }, { "end": 0.5 }, {}] } }',
    ],
    ['{ "motion": { "boundaryOverlap": 0.2 } }', '{ "motion": { "boundaryOverlap": 0.09 } }'],
    ['{ "lightning": { "repeatDelay": [9, 3] } }', '{ "lightning": { "repeatDelay": [3, 9] } }'],
  ] as const;
  for (const [before, after] of cases) {
    it(`mends ${before}`, async () => {
      const [problem] = (await loadPreset(before)).problems;
      assert.equal(
        JSON.stringify(JSON.parse(withFirstFix(before, problem ?? assert.fail()))),
        after.replaceAll(' ', ''),
      );
      assert.deepEqual(codesIn(await loadPreset(after)), []);
    });
  }

  it('turns a single backslash that became an escape into a slash', async () => {
    const text = '{ "extends": "art\\base.storm.json" }';
    const problem = onlyProblem(await loadPreset(text), 'missing-reference', /single backslash/);
    assert.equal(withFirstFix(text, problem), '{ "extends": "art/base.storm.json" }');
  });

  it('is not offered for a number whose comma could mean two things', async () => {
    assert.deepEqual(onlyProblem(await loadPreset('{ "seed": "1,500" }'), 'wrong-type', /comma/).fixes, []);
  });

  it('sets an inherited value in the file that makes it wrong, and hints at no other number', async () => {
    const text = '{ "extends": "b.storm.json", "motion": { "rings": [{ "end": 0.1 }, {}] } }';
    const files = { [presetFile]: text, '/b.storm.json': { motion: { boundaryOverlap: 0.2, rings: [{}] } } };
    const problem = onlyProblem(await load(files), 'clamped', /acts as 0.09/);
    assert.equal(problem.actsAs, undefined);
    assert.deepEqual(codesIn(await load({ ...files, [presetFile]: withFirstFix(text, problem) })), []);
  });
});

describe('the page of problem codes', () => {
  it('has a heading for each, and examples that have exactly that problem', async () => {
    assert.deepEqual(problemPage().match(/(?<=^## ).*/gm), Object.keys(problemCodes));
    for (const [code, { example, kind = 'preset' }] of Object.entries(problemGuides)) {
      if (example) assert.deepEqual(codesIn(await load({ [`/a${assetKinds[kind].suffix}`]: example })), [code]);
    }
  });
});
