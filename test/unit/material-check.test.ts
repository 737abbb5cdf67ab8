import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import * as fc from 'fast-check';
import texts from '../../schemas/json/material.json';
import { limits } from '../../schemas/limits';
import { AssetLoader, type LoadResult } from '../../schemas/load';
import { faultProblem, type Material } from '../../schemas/material/material';
import type { ProblemCode } from '../../schemas/problem';
import { builtInMaterial, exampleMaterial, materialWith, wholeLanguage } from './materials';
import { load, memoryFiles, onlyProblem, sceneFile } from './memory-assets';

const file = '/sky.wgsl';
const naming = (material: unknown): object => ({ [sceneFile]: { clouds: { material } } });
const loadMaterial = (text: string): Promise<LoadResult> => load({ ...naming('sky.wgsl'), [file]: text });

async function materialOf(text: string): Promise<Material> {
  const { scene, problems } = await loadMaterial(text);
  assert.deepEqual(problems, []);
  return scene?.clouds.material ?? assert.fail();
}

/** The one problem is on the text between « and ». */
async function assertMarked(marked: string, code: ProblemCode, message: RegExp): Promise<void> {
  const text = marked.replaceAll(/[«»]/g, '');
  const problem = onlyProblem(await loadMaterial(text), code, message);
  const placeOf = (offset: number): number[] => {
    const lines = text.slice(0, offset).split('\n');
    return [lines.length, (lines.at(-1)?.length ?? 0) + 1];
  };
  assert.deepEqual(
    [problem.file, problem.line, problem.column, problem.endLine, problem.endColumn],
    [file, ...placeOf(marked.indexOf('«')), ...placeOf(marked.indexOf('»') - 1)],
    marked,
  );
}

describe('a cloud material', () => {
  it('may be an example, the built-in deck, or use the whole language', async () => {
    for (const text of [exampleMaterial('minimal'), builtInMaterial(), wholeLanguage])
      assert.equal((await materialOf(text)).altitudes, undefined);
    assert.deepEqual((await materialOf(exampleMaterial('mackerel-sky'))).altitudes, [3970, 9300]);
  });

  it('has each name of its contract in the manual', () => {
    const page = readFileSync('docs/materials.md', 'utf8');
    const members = [
      ...Object.values(texts.contract)
        .join('\n')
        .matchAll(/^ {2}(\w+):/gm),
    ].map(([, name]) => name);
    assert.ok(members.includes('conservative_density'));
    for (const name of [...Object.keys(texts.contract), ...members]) assert.match(page, new RegExp(`\`${name}\\b`));
  });

  it('has each fault of WGSL reported once, on its text', async () => {
    const faults: [statements: string, message: RegExp, declarations?: string][] = [
      ['let a = 1.0«» let b = 2.0;', /Expected ';'/],
      ['cloud.extinction = 2.0 * «smothstep»(0.0, 1.0, at.time);', /not declared\. Did you mean "smoothstep"/],
      ['cloud.extinction = «frame».altitude;', /"frame" is not declared/],
      ['{ let a = 1.0; } cloud.top = «a»;', /not declared here/],
      ['cloud.top = at.«postion».z + 1.0;', /CloudPoint has no "postion"\. Did you mean "position"/],
      ['cloud.top = at.drift.«z»;', /vec2f has no "z"/],
      ['cloud.albedo = «0.5»;', /where vec3f is needed/],
      ['let n = 2; cloud.top = sqrt(«at.time * n»);', /"\*" does not take f32 and i32/],
      ['cloud.albedo = «mix(at.sun, 1.0, 0.5)»;', /"mix" does not take/],
      ['cloud.albedo = «vec3f(1.0, 2.0)»;', /"vec3f" does not take/],
      ['cloud.top = «sample_shape(at.drifted)».x;', /takes 2 arguments, and has 1/],
      ['let h = «at.detail & at.time > 1.0»;', /brackets/],
      ['if «at.time» { cloud.top = 1.0; }', /where bool is needed/],
      ['«at».time = 1.0;', /Only a "var" can/],
      ['«cloud.albedo.xy» = vec2f(1.0);', /one component/],
      ['var p: «vec3»;', /not a whole type/],
      ['cloud.top = «sin»;', /is a function, where a value/],
      ['let a = 1.0; let «a» = 1.0;', /declared twice/],
      ['const a = «at».time;', /not a constant/],
      ['if at.detail { return «1.0»; }', /where CloudSample is needed/],
      ['«loop { cloud.top += 1.0; }»', /never ends/],
      ['«while (true) { if at.detail { continue; } }»', /never ends/],
      ['', /can end without a return/, 'fn f(a: bool) -> f32 { if a { return 1.0; } «}»'],
      ['', /leads back to itself/, 'fn f() { g(); } fn g() { «f»(); }'],
    ];
    for (const [statements, message, declarations] of faults)
      await assertMarked(materialWith(statements, declarations), 'material-compile', message);
    const { problems } = await loadMaterial(materialWith('cloud.top = a;\ncloud.top = at.b;'));
    assert.deepEqual(
      problems.map(({ line }) => line),
      [4, 5],
    );
  });

  it('has each breach of the contract reported once, on its text', async () => {
    const plain = materialWith('');
    const breaches: [string, RegExp][] = [
      [`«»${plain.replace('const CLOUD_CONTRACT = 1;', '')}`, /const CLOUD_CONTRACT = 1;/],
      [plain.replace('cloud_material', '«my_clouds»'), /must declare fn cloud_material/],
      [
        plain.replace('cloud_material(at: CloudPoint', '«cloud_material»(at: vec3f'),
        /\(at: CloudPoint\) -> CloudSample/,
      ],
      [`${plain}struct «CloudWeather» { rain: f32 }`, /The contract declares "CloudWeather"/],
      [`${plain}«@group(0) @binding(0) var<uniform> gain: f32;»`, /no resources/],
      [`${plain}«override gain = 1.0;»`, /Write "const"/],
      [`${plain}«@fragment» fn main() {}`, /takes no "@fragment"/],
      [`«enable f16;»\n${plain}`, /any GPU/],
      [materialWith('cloud.top = «dpdx»(at.time);'), /no derivatives/],
      [materialWith('«workgroupBarrier»();'), /shares no memory/],
      [`${plain}«const CLOUD_ALTITUDES = vec2f(900.0, 800.0);»`, /rising/],
    ];
    for (const [marked, message] of breaches) await assertMarked(marked, 'material-contract', message);
    await assertMarked('«const CLOUD_CONTRACT = 2;»\nfn f(a: Future) {}', 'unsupported-version', /version 2.*Update/);
  });

  it('is refused past a limit', async () => {
    const doubling = Array.from({ length: 60 }, (_, n) => `fn f${n + 1}() { f${n}(); f${n}(); }`).join('\n');
    const constants = Array.from({ length: 60 }, (_, n) => `const c${n + 1} = (c${n} + c${n}) / 2;`).join('\n');
    const refusals: [string, RegExp][] = [
      [materialWith('cloud.top = c60;', `const c0 = 1.0;\n${constants}`), /each name .* 30000 terms/],
      [materialWith('', `//${'x'.repeat(limits.materialBytes)}`), /limit for a material is 128 KiB/],
      [materialWith('f60();', `fn f0() {}\n${doubling}`), /30000 terms/],
      [materialWith('var a: array<vec4f, 60000>;'), /1024 numbers/],
      [materialWith(`cloud.top = 1.0${'+1.0'.repeat(30_000)};`), /too long to check|terms/],
    ];
    for (const [text, message] of refusals) onlyProblem(await loadMaterial(text), 'limit', message);
    const { problems } = await loadMaterial(materialWith('_ = a;\n'.repeat(2000)));
    assert.equal(problems.length, limits.errorsPerFile + 1);
  });

  it('is a reference like the others', async () => {
    const named = (path: unknown): Promise<LoadResult> => load({ ...naming(path), [file]: materialWith('') });
    const missing = onlyProblem(await named('other.wgsl'), 'missing-reference', /no file "other.wgsl"/);
    assert.deepEqual(missing.fixes, [{ title: 'Create "other.wgsl"', create: '/other.wgsl' }]);
    onlyProblem(await named('Sky.wgsl'), 'reference-case', /Write "sky.wgsl"/);
    onlyProblem(await named('sky.glsl'), 'wrong-kind', /not a \*\.wgsl file/);
    onlyProblem(await named(3), 'wrong-type', /clouds.material/);
    assert.deepEqual((await named('.\\sky.wgsl')).dependencies, [sceneFile, file]);
    const off = { [sceneFile]: { clouds: { mode: 'none', material: 'sky.wgsl' } }, [file]: materialWith('') };
    onlyProblem(await load(off), 'unused-key', /"clouds.mode" is "none"/);
  });

  it('reads the same with a byte order mark and Windows line ends, and names other damage', async () => {
    const saved = (text: string): string => `\uFEFF${text.replaceAll('\n', '\r\n')}`;
    assert.equal(
      (await materialOf(saved(wholeLanguage))).code.replaceAll('\r', ''),
      (await materialOf(wholeLanguage)).code,
    );
    const faulty = materialWith('cloud.top = a;');
    assert.deepEqual((await loadMaterial(saved(faulty))).problems, (await loadMaterial(faulty)).problems);
    onlyProblem(await loadMaterial([...faulty].join('\0')), 'encoding', /UTF-16/);
    onlyProblem(await loadMaterial(materialWith('<<<<<<< HEAD\n=======\n>>>>>>> other')), 'merge-conflict', /merge/);
  });

  it('is checked, and left out of the scene, where files are not trusted', async () => {
    const files: Record<string, unknown> = { ...naming('sky.wgsl'), [file]: materialWith('') };
    let isTrusted = false;
    const loader = new AssetLoader({ ...memoryFiles(files), isTrusted: async () => isTrusted });
    const restricted = await loader.load(sceneFile);
    assert.equal(onlyProblem(restricted, 'untrusted-material', /trusted workspace/).file, sceneFile);
    assert.equal(restricted.scene?.clouds.material, undefined);
    isTrusted = true;
    assert.equal((await loader.load(sceneFile)).scene?.clouds.material?.file, file);
  });

  it("puts a compiler's message on the text that it is about", async () => {
    const material = await materialOf(materialWith('while at.detail { cloud.top += gain; }', 'const gain = 2.0;'));
    const about = (part: string): unknown[] => {
      const at = { offset: material.code.indexOf(part), length: part.length };
      const { line, column, endColumn, message } = faultProblem(material, { ...at, message: `bad '${part}'\nnote` });
      return [line, column, endColumn, message];
    };
    assert.deepEqual(about('user_gain'), [4, 32, 36, "bad 'gain'"]);
    assert.deepEqual(about('USER_MATERIAL').slice(0, 3), [1, 1, 1]);
  });

  it('gives a material or a problem for any text, and never throws', async () => {
    const scrap = fc.constantFrom(
      ...'{}()[]<>;,.@*&-="\0',
      '',
      '/*',
      'loop',
      'fn',
      'var',
      'a::b',
      'import a;',
      '1e999',
    );
    const edits = fc.array(fc.tuple(fc.nat(wholeLanguage.length), fc.nat(12), scrap), { minLength: 1, maxLength: 3 });
    const property = fc.property(edits, async (all) => {
      const text = all.reduce((old, [at, cut, put]) => old.slice(0, at) + put + old.slice(at + cut), wholeLanguage);
      const { scene, problems } = await loadMaterial(text);
      assert.equal(scene?.clouds.material === undefined, problems.length > 0);
      assert.ok(problems.every(({ line }) => line <= text.split('\n').length));
    });
    await fc.assert(property, { seed: 8, numRuns: 300 });
  });
});
