// What the suites need installed or built. Each is done once, however many ask for it, and beside the others.
import path from 'node:path';
import { ScriptError, root } from '../../scripts/setup/commands.mjs';
import { runScript } from './jobs.mjs';

export const vsixFile = path.join(root, 'dist', 'stormwright.vsix');

const install = (source) => ['test/launch/install.mjs', source];

/** The arguments of Node, and what must be done first. */
const steps = {
  debian: { args: ['scripts/setup/test-packages.mjs'] },
  npm: { args: install('npm') },
  three: { args: install('three') },
  lavapipe: { args: install('lavapipe') },
  // The two share conda's package cache.
  'code-server': { args: install('code-server'), after: ['lavapipe'] },
  build: { args: ['esbuild.mjs'], after: ['npm'] },
  vsix: { args: ['scripts/package.mjs', '--out', vsixFile], after: ['build'] },
};

const begun = new Map();

async function make(name) {
  const { args, after = [] } = steps[name];
  await need(...after);
  if (!(await runScript(args))) throw new ScriptError(`Failed: node ${args.join(' ')}`);
}

export function need(...names) {
  for (const name of names) if (!begun.has(name)) begun.set(name, make(name));
  return Promise.all(names.map((name) => begun.get(name)));
}
