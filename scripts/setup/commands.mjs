// Finds and runs other programs. Everything in this folder runs before `npm ci`, so it imports only Node's own modules.
import { spawnSync } from 'node:child_process';
import { existsSync } from 'node:fs';
import path from 'node:path';

export const root = path.resolve(import.meta.dirname, '../..');

/** A failure whose message tells the user all they need, so that it is shown without a stack. */
export class ScriptError extends Error {}

/** The full path of the first of `names` that is on the PATH. */
export function findProgram(...names) {
  const folders = (process.env.PATH ?? '').split(path.delimiter).filter(Boolean);
  const endings = process.platform === 'win32' ? ['.exe', '.cmd'] : [''];
  return names
    .flatMap((name) => folders.flatMap((folder) => endings.map((ending) => path.join(folder, name + ending))))
    .find((file) => existsSync(file));
}

/** Runs a program to its end in the repository's root, with our output as its own. Returns whether it succeeded. */
function succeeds(program, args, options = {}) {
  // Windows starts a .cmd file only through its shell.
  const shell = program.endsWith('.cmd');
  const quote = (word) => (shell ? `"${word}"` : word);
  const result = spawnSync(quote(program), args.map(quote), { cwd: root, stdio: 'inherit', shell, ...options });
  if (result.error) throw new ScriptError(`Could not run ${program}: ${result.error.message}`);
  return result.status === 0;
}

export function run(program, args, options) {
  if (!succeeds(program, args, options)) throw new ScriptError(`Failed: ${[program, ...args].join(' ')}`);
}

/** Runs a script with this Node. */
export function runNode(script, ...args) {
  run(process.execPath, [script, ...args]);
}

/** Runs the body of a script, and reports a `ScriptError` as one line. */
export async function main(body) {
  try {
    await body();
  } catch (error) {
    console.error(error instanceof ScriptError ? error.message : error);
    process.exit(1);
  }
}
