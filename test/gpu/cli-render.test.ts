import assert from 'node:assert/strict';
import { writeFileSync } from 'node:fs';
import { decode } from 'fast-png';
import { psnr } from '../../engine/bench/statistics';
import { defaultCamera } from '../../engine/runtime/camera';
import type { Vec3 } from '../../schemas/field';
import { loadPreset } from '../unit/memory-assets';
import { cameras, CliFolder, sceneName } from './cli-folder';
import { plainPreset, plainScene } from './fixtures';
import { gpuTest } from './harness';
import { requestFor } from './look';
import { assertAbove, assertNear } from './measure';
import { readExr } from './read-exr.mjs';

const small = '--size 40x24 --quality low';
const size = { width: 40, height: 24 };

function pixelsOf(png: Uint8Array): Uint8Array {
  const { width, height, data } = decode(png);
  assert.deepEqual({ width, height }, size);
  return Uint8Array.from(data);
}

describe('stormwright render', () => {
  const cli = new CliFolder();
  function succeed(args: string): { stdout: string; stderr: string } {
    const { status, stdout, stderr } = cli.run(args);
    assert.equal(status, 0, stderr);
    return { stdout, stderr };
  }

  gpuTest('draws a preset at high, framed, over an existing file', async ({ renderer, adapterName }) => {
    writeFileSync(cli.path('a.png'), 'old');
    const { stdout, stderr } = succeed('render a.storm.json --out a.png --size 40x24');
    assert.equal(stdout, 'a.png\n');
    assert.ok(stderr.includes(adapterName), stderr);
    assert.deepEqual(cli.added(), ['a.png']);
    const scene = (await loadPreset(plainPreset)).scene ?? assert.fail();
    const request = requestFor(scene, { ...size, camera: defaultCamera(scene, 0, 40 / 24), quality: 'high' });
    assert.deepEqual(pixelsOf(cli.read('a.png')), await renderer.renderStill(request));
  });

  gpuTest('follows --camera, --time, --view and each --set, into a new folder', async ({ renderer }) => {
    const sets = '--set storms.0.preset.shape.radius=3000 --set clock.hour=9';
    succeed(`render ${sceneName} --out new/b.PNG ${small} --camera air --time 30 --view rings ${sets}`);
    const scene = await plainScene({ shape: { radius: 3000 } }, { clock: { hour: 9 } });
    const request = requestFor(scene, { ...size, camera: cameras.air, time: 30, view: 'rings' });
    assert.deepEqual(pixelsOf(cli.read('new/b.PNG')), await renderer.renderStill(request));
  });

  gpuTest('writes linear light, past white, to an EXR that three.js reads', async ({ renderer }) => {
    succeed(`render ${sceneName} --out a.exr ${small} --set exposure.bias=4`);
    const { floats, ...dimensions } = await readExr(cli.read('a.exr'));
    assert.deepEqual(dimensions, size);
    const request = requestFor(await plainScene({}, { exposure: { bias: 4 } }), size);
    const expected = new Float32Array((await renderer.renderStill(request, 'linear')).buffer);
    assertAbove(Math.max(...floats), 2, 'The brightest value');
    expected.forEach((value, at) => assertNear(floats[at] ?? NaN, value, value / 500 + 1e-4, `Value ${at}`));
  });

  gpuTest('draws frame k at k / fps, the same whichever range it is in', async ({ renderer }) => {
    const { stdout } = succeed(`render ${sceneName} ${small} --fps 0.5 --frames 8-10 --out a.###.png`);
    succeed(`render ${sceneName} ${small} --fps 0.5 --frames 10-11 --out b.#.png`);
    assert.equal(stdout, 'a.008.png\na.009.png\na.010.png\n');
    const frames = ['a.008.png', 'a.009.png', 'a.010.png', 'b.10.png', 'b.11.png'];
    assert.deepEqual(
      cli.added(),
      frames.flatMap((name) => [name, `${name}.state.json`]),
    );
    assert.deepEqual(cli.read('a.010.png'), cli.read('b.10.png'));
    assert.notDeepEqual(cli.read('a.010.png'), cli.read('a.009.png'));
    const expected = await renderer.renderStill(requestFor(await plainScene(), { ...size, time: 20 }));
    assert.deepEqual(pixelsOf(cli.read('b.10.png')), expected);
  });

  gpuTest('moves a camera along its keys, and keeps it above the ground', async ({ renderer }) => {
    const position = [9000, -20_000, 50] as const;
    succeed(
      `render ${sceneName} ${small} --set cameras.0.keys=[{"time":2,"position":[${position}]}] --fps 1 --frames 1-2 --out a.#.png`,
    );
    const camera = { ...cameras.ground, position: [...position] as Vec3 };
    const expected = await renderer.renderStill(requestFor(await plainScene(), { ...size, time: 2, camera }));
    assert.deepEqual(pixelsOf(cli.read('a.2.png')), expected);
    succeed(`render ${sceneName} ${small} --set terrain={"hills":2000,"hillShare":1} --view light --out hill.png`);
    assertAbove(new Set(pixelsOf(cli.read('hill.png'))).size, 10, 'The shades in a picture from under a hill');
  });
});

describe('stormwright bench', () => {
  const cli = new CliFolder();

  gpuTest('prints its figures as JSON, and saves the pictures that it scored', async ({ adapterName, qualities }) => {
    const { status, stdout, stderr } = cli.run(`bench ${sceneName} ${small} --json --save shots`);
    assert.equal(status, 0, stderr);
    const figures = JSON.parse(stdout);
    assert.equal(figures.adapter, adapterName);
    for (const value of [figures.frameMs, figures.passes.march, figures.gpuBytes]) assertAbove(value, 0);
    assert.ok(figures.p99Ms >= figures.frameMs);
    assert.equal(figures.raysPerFrame, Math.ceil(40 / qualities.low.stride) * Math.ceil(24 / qualities.low.stride));
    assert.deepEqual(cli.added(), ['shots', 'shots/live.png', 'shots/reference.png']);
    assertNear(
      psnr(pixelsOf(cli.read('shots/live.png')), pixelsOf(cli.read('shots/reference.png'))),
      figures.psnr,
      0.001,
    );
    assertAbove(figures.psnr, 20);
  });

  it('prints a table otherwise', () => {
    const { status, stdout } = cli.run(`bench ${sceneName} --size 8x8 --quality low`);
    assert.equal(status, 0);
    assert.match(stdout, /^Frame, median +[\d.]+ ms$.*^ {2}march .*^GPU memory +[\d.]+ MiB$.*dB$/ms);
    assert.deepEqual(cli.added(), []);
  });
});
