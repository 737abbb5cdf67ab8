// The npm package, installed outside the checkout as its users install it.
import assert from 'node:assert/strict';
import { spawnSync } from 'node:child_process';
import { cpSync, mkdirSync, mkdtempSync, readFileSync, readdirSync, rmSync, symlinkSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import path from 'node:path';
import { pathToFileURL } from 'node:url';
import { decode } from 'fast-png';
import { root } from '../../scripts/setup/commands.mjs';
import { lavapipeEnvironment } from '../../scripts/setup/lavapipe.mjs';
import { contrast, pictureOf } from './picture';

/** It is both type-checked and run. */
const program = `
import * as all from 'stormwright';
import * as assets from 'stormwright/assets';
import * as exporting from 'stormwright/export';
import * as renderer from 'stormwright/renderer';
import * as runtime from 'stormwright/runtime';

const scene = await assets.loadScene('a.storm.json', { files: { 'a.storm.json': '{ "shape": { "radius": 1234 } }' } });
const radius: number = new runtime.Runtime(scene).storm().state.preset.shape.radius;
// @ts-expect-error: a key of a preset is known by name.
scene.storms[0]?.preset.shape.raduis;
// @ts-expect-error: so is a device.
() => renderer.StormRenderer.create('device');
// @ts-expect-error: and an option of a format.
(exporter: exporting.Exporter) => exporter.export(scene, { format: 'vdb', name: 'a.vdb', options: { size: 1 } });
console.log(JSON.stringify([radius, all.Runtime === runtime.Runtime, ...[assets, runtime, renderer, exporting].map(Object.keys)]));
`;

describe('the npm package', () => {
  let folder: string;
  let source: string;
  const run = (cwd: string, command: string, ...args: string[]): string => {
    const { status, stdout, stderr } = spawnSync(command, args, { cwd, encoding: 'utf8', env: lavapipeEnvironment() });
    assert.equal(status, 0, `${command} ${args.join(' ')}\n${stdout}${stderr}`);
    return stdout;
  };
  const tsc = (cwd: string, ...args: string[]): string =>
    run(cwd, process.execPath, path.join(root, 'node_modules/@typescript/native/bin/tsc'), '--strict', ...args);

  /** A copy, so that changes that are not yet committed are tested, and the checkout's dist/ is left alone. */
  before(() => {
    folder = mkdtempSync(path.join(tmpdir(), 'stormwright-package-'));
    source = path.join(folder, 'source');
    const isSource = (file: string) => !/^(\.git|dist|out|docs.images)$|node_modules$/.test(path.relative(root, file));
    cpSync(root, source, { recursive: true, filter: isSource });
    const commit = '-c user.name=test -c user.email=test@example.com commit --quiet --no-gpg-sign --no-verify -m test';
    for (const call of ['init --quiet', 'add --all', commit]) run(source, 'git', ...call.split(' '));
  });
  after(() => rmSync(folder, { recursive: true }));

  /** Installs it into a new project, and uses the CLI and the library there. */
  function usedFrom(name: string, specifier: string, ...moduleOptions: string[]): string {
    const project = path.join(folder, name);
    mkdirSync(project);
    const files = { 'package.json': '{ "type": "module" }', 'a.storm.json': '{}', 'program.ts': program };
    for (const [file, text] of Object.entries(files)) writeFileSync(path.join(project, file), text);
    run(project, 'npm', 'install', '--prefer-offline', '--no-audit', '--no-fund', specifier);

    const cli = (call: string) => run(project, path.join(project, 'node_modules/.bin/stormwright'), ...call.split(' '));
    assert.equal(cli('validate --strict --format json a.storm.json node_modules/stormwright/examples').trim(), '[]');
    assert.throws(() => cli('validate none.storm.json'), { actual: 2 });
    cli('render a.storm.json --out a.png --size 32x18 --quality low');
    const png = readFileSync(path.join(project, 'a.png'));
    assert.ok(decode(png).width === 32 && contrast(pictureOf(png)) > 0.03);

    tsc(project, '--target', 'es2022', ...moduleOptions, 'program.ts');
    assert.deepEqual(JSON.parse(run(project, process.execPath, 'program.js')), [
      ...[1234, true],
      ['AssetError', 'loadPreset', 'loadScene'],
      ['Runtime', 'World'],
      ['StormRenderer', 'stormLightWgsl'],
      ['Exporter'],
    ]);
    return project;
  }

  it('works from npm pack, with types under nodenext, and holds neither sources nor the extension', () => {
    symlinkSync(path.join(root, 'node_modules'), path.join(source, 'node_modules'));
    const [{ filename, size }] = JSON.parse(run(source, 'npm', 'pack', '--json'));
    assert.ok(size < 1.5 * 2 ** 20);
    const installed = path.join(
      usedFrom('packed', path.join(source, filename), '--module', 'nodenext'),
      'node_modules/stormwright',
    );
    assert.equal(
      readdirSync(installed).join(' '),
      'CHANGELOG.md LICENSE README.md dist examples package.json schemas scripts',
    );
    assert.deepEqual(readdirSync(path.join(installed, 'dist')), ['cli.js', 'library']);
    assert.match(readFileSync(path.join(installed, 'dist/library/THIRD-PARTY-NOTICES.txt'), 'utf8'), /^fast-png \d/m);
  });

  it("works from a git URL, with types under bundler, the example game's too", () => {
    const game = path.join(folder, 'cloned', 'node_modules', 'stormwright', 'examples', 'web-game');
    const project = usedFrom(
      'cloned',
      `git+${pathToFileURL(source)}`,
      '--module',
      'preserve',
      '--moduleResolution',
      'bundler',
    );
    symlinkSync(path.join(root, 'node_modules', 'wgpu-matrix'), path.join(project, 'node_modules', 'wgpu-matrix'));
    cpSync(game, path.join(project, 'game'), { recursive: true });
    tsc(project, '--noEmit', '--skipLibCheck', '--module', 'preserve', '--types', '@webgpu/types', 'game/main.ts');
  });
});
