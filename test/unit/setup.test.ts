import assert from 'node:assert/strict';
import { spawnSync } from 'node:child_process';
import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import path from 'node:path';
import { root } from '../../scripts/setup/commands.mjs';

// The stand-in programs are shell scripts.
(process.platform === 'win32' ? describe.skip : describe)('set-up', () => {
  let machine: string;
  beforeEach(() => (machine = mkdtempSync(path.join(tmpdir(), 'stormwright-machine-'))));
  afterEach(() => rmSync(machine, { recursive: true }));

  /** Runs Node on a machine whose only programs are `programs`, each of which prints how it was called. */
  function runWith(programs: string[], args: string[]): { status: number | null; output: string } {
    for (const name of programs)
      writeFileSync(path.join(machine, name), `#!/bin/sh\necho "[${name}] $*" >&2`, { mode: 0o755 });
    const env = { PATH: machine, STORMWRIGHT_CACHE: machine, DISPLAY: ':99' };
    const { status, stdout, stderr } = spawnSync(process.execPath, args, { cwd: root, env, encoding: 'utf8' });
    return { status, output: stdout + stderr };
  }

  const calling = (call: string): string[] => [
    '--input-type=module',
    '--eval',
    `import { main } from './scripts/setup/commands.mjs';
     import * as packages from './scripts/setup/packages.mjs';
     await main(() => packages.${call});`,
  ];

  it('installs npm packages only when they differ from the lockfile', () => {
    const lock = (version: string): string => JSON.stringify({ packages: { 'node_modules/a': { version } } });
    const ensure = calling(`ensureDependencies(${JSON.stringify(machine)})`);
    writeFileSync(path.join(machine, 'package-lock.json'), lock('2.0.0'));
    assert.match(runWith(['npm'], ensure).output, /^Installing the npm packages.*\n\[npm\] ci\n$/);
    mkdirSync(path.join(machine, 'node_modules'));
    writeFileSync(path.join(machine, 'node_modules', '.package-lock.json'), lock('1.0.0'));
    assert.match(runWith(['npm'], ensure).output, /\[npm\] ci/);
    writeFileSync(path.join(machine, 'node_modules', '.package-lock.json'), lock('2.0.0'));
    assert.deepEqual(runWith(['npm'], ensure), { status: 0, output: '' });
  });

  it('says what to install when it has no way to conda-forge, and what it installs when it has', () => {
    const ensure = calling(`ensureCondaPackage('tool', '=1', 'bin/tool')`);
    const without = runWith([], ensure);
    assert.equal(without.status, 1);
    assert.match(without.output, /^tool is needed.*Install micromamba.*\n$/);
    assert.match(runWith(['micromamba'], ensure).output, /^Installing tool.*\n\[micromamba\] create .* tool=1\n$/);
  });

  it('says what to install when there is no apt, and what it installs when there is', () => {
    const install = calling(
      `ensureSystemPackages(['tool', 'present', 'other'].map((name) =>
         ({ name, isPresent: () => name === 'present', otherwise: 'Get it yourself.' })))`,
    );
    const { status, output } = runWith([], install);
    assert.equal(status, 1);
    assert.match(output, /^tool is needed.*Get it yourself\.\nother is needed.*\n$/);
    assert.match(
      runWith(['apt-get', 'sudo'], install).output,
      /^Installing tool, other .*\n.* update .*\n.* install .* tool other\n$/,
    );
  });

  it('starts desktop VS Code on the examples where there is one', () => {
    const { status, output } = runWith(['code'], ['scripts/start.mjs']);
    assert.equal(status, 0, output);
    const call = /\[code\] .*/.exec(output)?.[0] ?? '';
    assert.ok(call.includes(`--user-data-dir ${machine}`));
    assert.ok(call.includes(`--extensionDevelopmentPath=${root} `));
    assert.ok(call.endsWith(path.join(root, 'examples')));
    assert.equal(call.includes('--enable-unsafe-webgpu --enable-features=Vulkan'), process.platform === 'linux');
  });
});
