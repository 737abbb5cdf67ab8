import assert from 'node:assert/strict';
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { writeFileSync } from 'node:fs';
import path from 'node:path';
import { DiskFolder } from '../../cli/write-whole';
import { nodeZlib } from '../../cli/zlib';
import { exportFormats } from '../../engine/export/formats';
import { parseOptions } from '../../engine/export/options';
import { runExport } from '../../engine/export/run-export';
import { eventually } from '../launch/eventually';
import { readPicture, type ReadPicture } from '../launch/read-picture';
import { CliFolder, sceneName } from './cli-folder';
import { plainScene } from './fixtures';
import { gpuTest, session } from './harness';
import { aimed, fromGround, requestFor } from './look';
import { assertAbove, assertBelow, assertNear } from './measure';

const program = path.resolve('dist/cli.js');
const sequence = `render ${sceneName} --size 24x16 --quality low --view opacity --fps 1 --out f.#.png`;
const withLogs = (...frames: number[]): string[] =>
  frames.flatMap((frame) => [`f.${frame}.png`, `f.${frame}.png.state.json`]);

/** Kills the process when frame 2 is wholly written, and about to be put in place. */
const killer = `const fs = require('fs'), { renameSync } = fs;
fs.renameSync = (from, to) => (to.endsWith('2.png') ? process.kill(process.pid, 'SIGKILL') : renameSync(from, to));`;

describe('an export that is stopped', () => {
  const cli = new CliFolder();

  it('leaves only whole frames when it is killed or interrupted, and resumes from them', async () => {
    writeFileSync(cli.path('killer.cjs'), killer);
    writeFileSync(cli.path('f.2.png'), 'old');
    const killed = cli.run(`${sequence} --frames 0-3`, { NODE_OPTIONS: '--require ./killer.cjs' });
    assert.equal(killed.signal, 'SIGKILL');
    await eventually(() => assert.deepEqual(cli.added(), [...withLogs(0, 1), 'f.2.png', 'killer.cjs']));
    assert.equal(cli.read('f.2.png').toString(), 'old');

    const resumed = spawn(process.execPath, [program, ...`${sequence} --frames 0-9999999 --resume`.split(' ')], {
      cwd: cli.path('.'),
    });
    const [printed, said]: [string[], string[]] = [[], []];
    resumed.stdout.setEncoding('utf8').on('data', (text) => printed.push(text));
    resumed.stderr.setEncoding('utf8').on('data', (text) => said.push(text));
    resumed.stdout.once('data', () => resumed.kill('SIGINT'));
    assert.deepEqual(await once(resumed, 'close'), [130, null]);
    assert.match(said.join(''), /of 10000000 frames.*Cancelled.*--resume/s);
    const frames = printed
      .join('')
      .trim()
      .split('\n')
      .map((name) => Number(name.split('.')[1]));
    assert.equal(frames[0], 2);
    assert.deepEqual(cli.added(), [...withLogs(0, 1, ...frames), 'killer.cjs'].sort());
    assert.equal(readPicture(cli.path('f.2.png')).width, 24);
    assert.deepEqual(JSON.parse(cli.read('f.2.png.state.json').toString()).camera, fromGround);
  });
});

describe('exported pictures, as OpenImageIO reads them', () => {
  const cli = new CliFolder();

  async function exported(formatName: string, name: string, texts: Record<string, string>): Promise<ReadPicture> {
    const format = exportFormats[formatName] ?? assert.fail();
    const scene = await plainScene();
    const options = parseOptions(format.options, { quality: 'low', ...texts });
    const job = {
      scene,
      asset: { kind: 'scene', value: scene },
      options,
      name,
      time: 0,
      viewpoint: fromGround,
    } as const;
    const host = { zlib: nodeZlib, signal: new AbortController().signal, folder: new DiskFolder(cli.path('.')) };
    await runExport(format, job, { ...(await session()), ...host });
    return readPicture(cli.path(name));
  }

  gpuTest('are premultiplied in a transparent EXR, and straight in a PNG', async ({ renderer }) => {
    const texts = { size: '48x48', transparent: 'true' };
    const [exr, png] = [await exported('picture', 'a.exr', texts), await exported('picture', 'a.png', texts)];
    const request = requestFor(await plainScene());
    const matte = new Float32Array((await renderer.renderStill({ ...request, view: 'opacity' }, 'linear')).buffer);
    const shown = await renderer.renderStill({ ...request, backdrop: 'none' });
    const counts = { clear: 0, thin: 0, solid: 0 };
    for (let at = 0; at < matte.length; at += 4) {
      const [opacity = NaN, green = NaN, exrAlpha = NaN] = [matte[at], exr.values[at + 1], exr.values[at + 3]];
      const [straight = NaN, alpha = NaN] = [png.values[at + 1], png.values[at + 3]];
      assertNear(exrAlpha, opacity, 0.003);
      assertNear(alpha, opacity, 0.01);
      assertNear(255 * straight, shown[at + 1] ?? NaN, 0.01);
      assertBelow(green, 4 * opacity + 1e-6, 'Premultiplied light');
      const kind = opacity === 0 ? 'clear' : opacity > 0.05 && opacity < 0.5 ? 'thin' : 'solid';
      if (kind === 'thin') assertAbove(straight, opacity, 'The colour of a thin edge');
      counts[kind]++;
    }
    for (const [kind, count] of Object.entries(counts)) assertAbove(count, 10, kind);
  });

  gpuTest('give thin rain in shadow its own colour, and no dark fringe, when transparent', async ({ renderer }) => {
    const scene = await plainScene(
      { structure: { rainCore: { strength: 0.1 } } },
      { layer: { bottom: 3000, height: 8000 } },
    );
    const camera = aimed([0, -25_000, 50], [0, 0, 1200], 900);
    const request = requestFor(scene, { camera, width: 96, height: 8, backdrop: 'none' });
    const floats = [...new Float32Array((await renderer.renderStill(request, 'linear')).buffer)];
    const colours = floats.flatMap((alpha, at) =>
      at % 4 === 3 && alpha > 0.01 ? (floats[at - 2] ?? NaN) / alpha : [],
    );
    assertAbove(colours.length, 20, 'The number of pixels with rain');
    assertAbove(Math.min(...colours), 0.3 * Math.max(...colours), 'The darkest colour');
  });

  gpuTest('make a 2:1 panorama that has the heading in the middle, the same as EXR and as HDR', async () => {
    const texts = { resolution: '64', heading: '-90' };
    const [exr, hdr] = [await exported('panorama', 'a.exr', texts), await exported('panorama', 'a.hdr', texts)];
    assert.deepEqual([exr.width, exr.height, hdr.width, hdr.height, hdr.channels], [64, 32, 64, 32, 3]);
    const pixelOf = ({ values, channels }: ReadPicture, at: number): number[] => [
      ...values.slice(channels * at, channels * at + 3),
    ];
    for (let at = 0; at < 64 * 32; at++) {
      const exact = pixelOf(exr, at);
      pixelOf(hdr, at).forEach((value, channel) => assertNear(value, exact[channel] ?? NaN, Math.max(...exact) / 100));
    }
    // Facing west, the storm in the north is a quarter turn to the right. It is whiter than the sky.
    const whiteness = (x: number): number => (([red = 0, , blue = 0]) => red / blue)(pixelOf(exr, 64 * 13 + x));
    assertAbove(whiteness(48), 1.3 * Math.max(whiteness(0), whiteness(32)));
  });
});
