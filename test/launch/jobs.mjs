// Runs Node scripts side by side, and prints the output of each in one piece.
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { PassThrough } from 'node:stream';
import { finished } from 'node:stream/promises';
import { root } from '../../scripts/setup/commands.mjs';

let printed = Promise.resolve();

/** A stream whose text is held back until all those opened before it have ended. */
export function openLog() {
  const log = new PassThrough({ highWaterMark: 2 ** 30 });
  printed = printed.then(() => (log.pipe(process.stdout, { end: false }), finished(log)));
  return log;
}

export const allPrinted = () => printed;

/** Resolves to whether the script succeeded. Without a log its output is ours. */
export async function runScript(args, { log, env } = {}) {
  const stdio = log ? ['ignore', 'pipe', 'pipe'] : 'inherit';
  const child = spawn(process.execPath, args, { cwd: root, env: { ...process.env, ...env }, stdio });
  for (const output of [child.stdout, child.stderr]) output?.pipe(log, { end: false });
  const [code] = await once(child, 'close');
  return code === 0;
}

/** Works through a list from both of its ends, so that its first and last jobs are the ones that share the machine. */
export async function fromBothEnds(jobs, work) {
  const left = [...jobs];
  await Promise.all(
    ['shift', 'pop'].map(async (take) => {
      while (left.length > 0) await work(left[take]());
    }),
  );
}
