import { spawnSync } from 'node:child_process';
import { mkdtempDisposableSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import path from 'node:path';
import { root, runNode } from '../../../scripts/setup/commands.mjs';
import { alone, ms } from '../rows.mjs';

const runs = 5;
const hour = 3600;
const actions = ['dissolve', 'create', 'playLightning', 'pauseMotion', 'resumeMotion', 'showMature', 'resetMotion'];
const storms = Array.from({ length: 8 }, (_, index) => ({ position: [30_000 * index, 0], velocity: [10, 5] }));
const cues = Array.from({ length: 4096 }, (_, index) => ({ time: (index * hour) / 4096, action: actions[index % 7] }));

const cases = [
  ['one storm', {}, [], '< 1 s'],
  ['one storm, --state', {}, ['--state'], '< 1 s'],
  ['8 storms, step 0.01 s', { storms }, ['--step', '0.01'], '< 1 s'],
  ['the same, 4,096 cues for all', { storms, cues }, ['--step', '0.01'], '< 1 s'],
  ['the same, --state each second', { storms, cues }, ['--state']],
  ['one storm, --state, step 0.01 s', {}, ['--state', '--step', '0.01']],
];

export function measure() {
  runNode('esbuild.mjs', 'cli');
  using folder = mkdtempDisposableSync(path.join(tmpdir(), 'stormwright-simulate-'));
  const file = path.join(folder.path, 'hour.storm-scene.json');
  const rows = cases.map(([label, scene, options, target]) => {
    writeFileSync(file, JSON.stringify(scene));
    const timings = Array.from({ length: runs }, () => time([file, '--seconds', `${hour}`, ...options]));
    const { milliseconds, lines } = timings.sort((a, b) => a.milliseconds - b.milliseconds)[runs >> 1];
    return alone(`${label} (${lines} lines)`, ms(milliseconds), target);
  });
  return [`An hour of stormwright simulate: the whole process into a pipe, median of ${runs}`, ...rows];
}

function time(args) {
  const start = performance.now();
  const { status, stdout, stderr } = spawnSync(process.execPath, ['dist/cli.js', 'simulate', ...args], {
    cwd: root,
    maxBuffer: Infinity,
  });
  const milliseconds = performance.now() - start;
  if (status !== 0) throw new Error(`simulate failed: ${stderr}`);
  let lines = 0;
  for (let at = stdout.indexOf(10); at >= 0; at = stdout.indexOf(10, at + 1)) lines++;
  return { milliseconds, lines };
}
