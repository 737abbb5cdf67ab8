import { spawnSync } from 'node:child_process';
import path from 'node:path';
import { root } from '../../scripts/setup/commands.mjs';

const reportMemory = `process.on('exit', () => fs.writeSync(3, String(process.resourceUsage().maxRSS)))`;
const hook = `data:text/javascript,import fs from 'node:fs'; ${reportMemory}`;

/** Runs the built CLI, and gives its result with the time that the process took and the most memory that it held. */
export function runMeasured(args, cwd, nodeOptions = []) {
  const start = performance.now();
  const { status, stdout, stderr, output } = spawnSync(
    process.execPath,
    [...nodeOptions, '--import', hook, path.join(root, 'dist', 'cli.js'), ...args],
    { cwd, encoding: 'utf8', maxBuffer: Infinity, stdio: ['ignore', 'pipe', 'pipe', 'pipe'], timeout: 50_000 },
  );
  return { status, stdout, stderr, ms: performance.now() - start, mebibytes: Number(output[3]) / 1024 };
}
