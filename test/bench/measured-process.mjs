import { spawnSync } from 'node:child_process';

/** On Linux, `maxRSS` is never less than what the parent held. */
const peakKibibytes =
  process.platform === 'linux'
    ? `fs.readFileSync('/proc/self/status', 'utf8').match(/VmHWM:[^0-9]+([0-9]+)/)[1]`
    : 'String(process.resourceUsage().maxRSS)';
const reportMemory = `process.on('exit', () => fs.writeSync(3, ${peakKibibytes}))`;
const hook = `data:text/javascript,import fs from 'node:fs'; ${reportMemory}`;

/** Runs Node, and gives its result with the time that the process took and the most memory that it held. */
export function measureProcess(args, options) {
  const start = performance.now();
  const { status, stdout, stderr, output } = spawnSync(process.execPath, ['--import', hook, ...args], {
    encoding: 'utf8',
    maxBuffer: Infinity,
    stdio: ['ignore', 'pipe', 'pipe', 'pipe'],
    ...options,
  });
  return { status, stdout, stderr, ms: performance.now() - start, mebibytes: Number(output[3]) / 1024 };
}
