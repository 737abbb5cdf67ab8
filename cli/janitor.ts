/** A second process that outlives this one, SIGKILL or not, just long enough to remove its unfinished files. */
import { spawn } from 'node:child_process';
import type { Writable } from 'node:stream';

/** Its input ends when this process does. */
const program = `const fs = require('fs');
require('stream/consumers').text(process.stdin).then((text) => {
  for (const [folder, prefix] of text.trim().split('\\n').map((line) => JSON.parse(line)))
    for (const name of fs.existsSync(folder) ? fs.readdirSync(folder) : [])
      if (name.startsWith(prefix)) fs.rmSync(folder + '/' + name, { force: true });
});`;

let orders: Writable | undefined;

/** Of the files in a folder whose names begin in this way. */
export function removeAtExit(folder: string, prefix: string): void {
  orders ??= start();
  orders.write(`${JSON.stringify([folder, prefix])}\n`);
}

function start(): Writable {
  // Detached, it escapes a signal to the whole process group.
  const janitor = spawn(process.execPath, ['-e', program], {
    detached: true,
    windowsHide: true,
    stdio: ['pipe', 'ignore', 'ignore'],
    env: { ...process.env, NODE_OPTIONS: '' },
  });
  janitor.unref();
  return janitor.stdin;
}
