import path from 'node:path';
import { root } from '../../scripts/setup/commands.mjs';
import { measureProcess } from './measured-process.mjs';

/** Runs the built CLI, as `measureProcess` does. */
export function runMeasured(args, cwd, nodeOptions = []) {
  return measureProcess([...nodeOptions, path.join(root, 'dist', 'cli.js'), ...args], { cwd, timeout: 100_000 });
}
