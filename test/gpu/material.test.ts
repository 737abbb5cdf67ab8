import assert from 'node:assert/strict';
import { existsSync, writeFileSync } from 'node:fs';
import { MaterialError } from '../../engine/renderer/material-error';
import { Runtime } from '../../engine/runtime/runtime';
import type { Scene } from '../../schemas/scene';
import { builtInMaterial, materialWith, overflowing, wholeLanguage } from '../unit/materials';
import { CliFolder } from './cli-folder';
import { night, stormsScene, type Json, type Placed } from './fixtures';
import { gpuTest, inTurn, watching } from './harness';
import { converge, play } from './live';
import { aimed, fromAbove, look, opacity, requestFor, type Shot } from './look';
import { agreementOn } from './material-slips';
import { annulus, assertAbove, assertBelow, assertNear, difference, mean, type Picture } from './measure';

function sceneWith(text: string, setting: Json = {}, storms: Placed[] = []): Promise<Scene> {
  return stormsScene(storms, { clouds: { material: 'a.wgsl' }, ...setting }, { '/a.wgsl': text });
}

/** What the test material does in each second, so that one compile serves all. It starts from thick white cloud. */
const acts = {
  white: '',
  haze: 'cloud.extinction = 0.0005;',
  skipped: 'cloud.conservative_density = 0.0;',
  red: 'cloud.albedo = vec3f(1.0, 0.0, 0.0);',
  glowing: 'cloud.emission = vec3f(0.0, 2.0, 0.0);',
  east: 'cloud.conservative_density = at.position.x - 1e6;',
  drifting: 'cloud.extinction = 0.001 * sample_curl(at.drifted, 8000.0).x;',
  nan: 'let bad = sqrt(-at.time); cloud.albedo = vec3f(bad); cloud.emission = vec3f(bad); cloud.relief = bad; cloud.top = bad;',
  nanShape:
    'let bad = log(-at.time); cloud.extinction = bad; cloud.depth = bad; cloud.softness = bad; cloud.gap = bad;',
  infinite:
    'let bad = exp(1e3 * at.time); cloud.albedo *= bad; cloud.emission.g = bad; cloud.extinction = bad; cloud.gloom = -bad;',
  negative: 'cloud.albedo = vec3f(-5.0); cloud.emission = vec3f(-5.0);',
  negativeExtinction: 'cloud.extinction = -1.0;',
  longLoop: 'for (var i = 0; i < 1000; i++) { cloud.top += at.time; }',
  endless: 'while at.time > 0.0 { cloud.top += 1.0; }',
  nested: 'for (var i = 0u; i >= 0u; i++) { while PI > 0.0 { while PI > 0.0 { cloud.top += spin(); continue; } } }',
  language: 'cloud.extinction += 1e-9 * frame(at.position);',
};
const cases = Object.values(acts).map((statements, second) => `case ${second} { ${statements} }`);
const actor = materialWith(
  `switch i32(at.time) { ${cases.join('\n')} default {} }`,
  `const CLOUD_ALTITUDES = vec2f(2000.0, 3000.0);
  fn spin() -> f32 { loop { if PI < 0.0 { return 1.0; } continuing { while PI > 0.0 {} } } }
  ${wholeLanguage.slice(wholeLanguage.indexOf('alias'))}`.replaceAll('sample_curl', 'sample_detail'),
);
const act = (name: keyof typeof acts): Shot => ({ time: Object.keys(acts).indexOf(name), width: 16, height: 16 });
const above = fromAbove(8000, 3000);
const seen = (name: keyof typeof acts): Promise<Picture> => look(sceneWith(actor), { ...act(name), camera: above });
const cover = async (name: keyof typeof acts): Promise<number> =>
  mean(await opacity(sceneWith(actor), above, act(name)));

describe('a cloud material', () => {
  const folder = new CliFolder();

  gpuTest("draws the deck, given the deck's own code", async () => {
    const weather = [{ preset: { clouds: { coverage: 0.5 } } }];
    const deck = await look(stormsScene([], { weather }));
    assertBelow(difference(await look(sceneWith(builtInMaterial(), { weather })), deck), 0.002);
    assertAbove(difference(await look(stormsScene([])), deck), 0.02);
  });

  gpuTest('absorbs, scatters, glows and shades as it says, between its altitudes', async () => {
    assertNear(await cover('haze'), 1 - Math.exp(-0.5), 0.02);
    assert.deepEqual(await inTurn(['white', 'skipped', 'language'], cover), [1, 0, 1]);
    const [white, red] = await inTurn(['white', 'red'], seen);
    assertNear(mean(red, undefined, 'red'), mean(white, undefined, 'red'), 1e-3);
    assertBelow(mean(red, undefined, 'green'), 0.2 * mean(white, undefined, 'green'));
    const [dark, lit] = await inTurn(['white', 'glowing'], (name) =>
      look(sceneWith(actor, night), { ...act(name), camera: aimed([0, 0, 3100], [0, 0, 3000], 50) }),
    );
    assertNear(mean(lit, undefined, 'green') - mean(dark, undefined, 'green'), 2, 0.1);
    const [open, shaded] = await inTurn(['skipped', 'white'], async (name) =>
      mean(await look(sceneWith(actor), { ...act(name), view: 'light', camera: aimed([0, 0, 900], [0, 0, 0], 500) })),
    );
    assertBelow(shaded, 0.2 * open, 'The light on the ground under it');
    const onTop = await look(sceneWith(actor), { ...act('white'), view: 'light', camera: above });
    assertAbove(mean(onTop), 0.6, 'The light on its top, above which it does not say that the air is clear');
  });

  gpuTest('has the storm composited into it', async () => {
    const scene = sceneWith(actor, {}, [{ changes: [{ lighting: { baseColor: [0, 1, 0] } }] }]);
    const picture = await look(scene, { ...act('red'), camera: fromAbove(16_000) });
    const redness = (from: number, to: number): number =>
      mean(picture, annulus(from, to), 'red') / mean(picture, annulus(from, to), 'green');
    assertBelow(redness(0, 3000), 0.3, 'The storm, which rises through it');
    assertAbove(redness(12_000, 15_000), 3, 'The material around the storm');
  });

  gpuTest('knows where it is, and drifts with the wind, 1,000 km out', async () => {
    const over = (east: number) => aimed([east, 0, 20_000], [east, 0, 2500], 2000);
    const split = await opacity(sceneWith(actor), over(1e6), act('east'));
    assert.deepEqual([mean(split, ({ x }) => x < 1e6 - 400), mean(split, ({ x }) => x > 1e6 + 400)], [0, 1]);
    const shot = act('drifting');
    const still = await opacity(sceneWith(actor), over(0), shot);
    const windy = sceneWith(actor, { weather: [{ preset: { clouds: { wind: [100, 0] } } }] });
    assertBelow(difference(await opacity(windy, over(1_024_000 + 100 * (shot.time ?? 0)), shot), still), 1e-3);
    assertAbove(difference(await opacity(windy, over(0), shot), still), 0.02);
  });

  gpuTest('cannot put NaN, infinity or a negative in the picture or its history', async ({ renderer }) => {
    assert.deepEqual(await inTurn(['nanShape', 'negativeExtinction', 'infinite'], cover), [0, 0, 1]);
    const [nan, negative, infinite] = await inTurn(['nan', 'negative', 'infinite'], seen);
    assertBelow(difference(nan, negative), 0.01);
    assertAbove(mean(infinite, undefined, 'green'), 100);
    for (const picture of [nan, negative, infinite]) assert.ok(picture.every(({ value }) => value >= 0 && value < 1e4));

    const scene = await sceneWith(actor);
    const [bad, good] = (['nan', 'white'] as const).map((name) => requestFor(scene, { ...act(name), camera: above }));
    assert.ok(bad && good);
    const clean = await renderer.renderStill(good);
    const after = await play(renderer, [bad, bad, { ...bad, time: bad.time + 1 }, good]).then(() => {
      converge(renderer, good);
      return renderer.readPixels();
    });
    assertBelow(Math.max(...after.map((byte, at) => Math.abs(byte - (clean[at] ?? 0)))), 24);
  });

  gpuTest('is stopped where its loops do not end, which veils a live view and fails a still', async ({ renderer }) => {
    const scene = await sceneWith(actor);
    const requestOf = (name: keyof typeof acts) => requestFor(scene, { ...act(name), camera: above });
    const outcome = async (name: keyof typeof acts) => {
      await renderer.prepare(requestOf(name));
      const [red = 0, green = 0] = (await play(renderer, [requestOf(name)])).subarray(4 * 136);
      const fault = await renderer.materials.checkLoops().catch((error: MaterialError) => error.problems[0]);
      const marked = fault && actor.split('\n')[fault.line - 1]?.slice(fault.column - 1, fault.endColumn + 7);
      return { isVeiled: red > 1.15 * green, marked };
    };
    assert.deepEqual(await inTurn(['endless', 'longLoop', 'nested'], outcome), [
      { isVeiled: true, marked: 'while at.time' },
      { isVeiled: false, marked: undefined },
      { isVeiled: true, marked: 'while PI > 0.' },
    ]);
    await assert.rejects(renderer.renderStill(requestOf('endless')), /a\.wgsl:\d+:\d+: This loop was stopped/);
    assertAbove(mean(await seen('longLoop')), 0.1);
  });

  gpuTest(
    'is replaced only by one that has compiled, and only in the passes of the deck',
    async ({ renderer, device }) => {
      const shot = { camera: above, view: 'opacity', width: 16, height: 16 } as const;
      const [thick, thin, broken, none] = await inTurn(
        [
          sceneWith(actor),
          sceneWith(materialWith('cloud.extinction = 0.0004;')),
          sceneWith(overflowing),
          stormsScene([]),
        ],
        async (scene) => requestFor(await scene, shot),
      );
      const shown = async (request: typeof thick): Promise<number> => (await play(renderer, [request]))[4 * 136] ?? NaN;
      const compiled = (): Promise<void> => new Promise((resolve) => (renderer.materials.onCompiled = resolve));
      await renderer.prepare(thick);
      assert.equal(await shown(thick), 255);

      const labels: unknown[] = [];
      const note = ({ label }: GPUComputePipelineDescriptor): number => labels.push(label);
      await watching(device, 'createComputePipelineAsync', note, async () => {
        const isReady = compiled();
        assert.equal(await shown(thin), 255);
        await isReady;
      });
      assert.deepEqual(labels.sort(), ['deck.march', 'deck_shadow.bake']);
      assert.equal(renderer.isConverged(thin), false);
      const ofThin = await shown(thin);
      assertNear(ofThin / 255, 0.47, 0.05);

      const hasFailed = compiled();
      assertNear(await shown(broken), ofThin, 8);
      await hasFailed;
      assertNear(await shown(broken), ofThin, 8);
      await assert.rejects(renderer.renderStill(broken), (error) => error instanceof MaterialError);
      assert.equal(await shown(none), 0);
    },
  );

  gpuTest("leaves no trace of its altitudes in the next scene's sky", async ({ renderer }) => {
    const setting = {
      weather: [{ preset: 'builtin:overcast' }],
      clock: { hour: 17.9 },
    };
    const [own, deck, other] = await inTurn(
      [sceneWith(actor, setting), stormsScene([], setting), stormsScene([])],
      async (scene) => requestFor(await scene, act('white')),
    );
    const [afterOwn, afterOther] = await inTurn([own, other], async (before) => {
      await renderer.renderStill(before);
      return renderer.renderStill(deck);
    });
    assert.deepEqual(afterOwn, afterOther);
  });

  gpuTest("has a stand-in under which a runtime's commands still count", async ({ renderer }) => {
    const runtime = new Runtime(await sceneWith(overflowing, {}, [{}]));
    await renderer.prepare(requestFor(runtime.scene)).catch(() => undefined);
    const isShown = () => renderer.draw(requestFor(runtime.scene, act('white'))).storms[0]?.isShown;
    assert.equal(isShown(), true);
    runtime.storm().hide();
    assert.equal(isShown(), false);
  });

  gpuTest('is judged with no GPU as the compiler judges it', async ({ device }) => {
    const { faulty, caught, sound, wronged } = await agreementOn(device, 300);
    assert.deepEqual(wronged, []);
    assertAbove(sound, 15);
    assertAbove(caught / faulty, 0.97);
  });

  it("makes render exit with 1, and name the compiler's line, for a fault that validate cannot see", () => {
    writeFileSync(folder.path('m.storm-scene.json'), '{ "storms": [], "clouds": { "material": "m.wgsl" } }');
    writeFileSync(folder.path('m.wgsl'), `\uFEFF${overflowing.replaceAll('\n', '\r\n')}`);
    const { status, stderr } = folder.run('render m.storm-scene.json --out m.png --size 8x8 --quality low');
    const column = (overflowing.split('\n')[3]?.lastIndexOf('1e30f *') ?? NaN) + 1;
    assert.match(stderr, new RegExp(`m\\.wgsl:4:${column}\\b.*cannot be represented`));
    assert.deepEqual([status, folder.added()], [1, ['m.storm-scene.json', 'm.wgsl']]);
  });

  it('makes render exit with 1, and write nothing, for a loop that does not end', () => {
    writeFileSync(folder.path('m.storm-scene.json'), '{ "storms": [], "clouds": { "material": "m.wgsl" } }');
    writeFileSync(folder.path('m.wgsl'), materialWith('while at.time < 1.0 { cloud.top += 1.0; }'));
    const { status, stderr } = folder.run('render m.storm-scene.json --out m.png --size 8x8 --quality low');
    assert.match(stderr, /m\.wgsl:4:\d+\b.*This loop was stopped.*material-loop/);
    assert.deepEqual([status, existsSync(folder.path('m.png'))], [1, false]);
  });
});
