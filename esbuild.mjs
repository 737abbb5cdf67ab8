// Builds dist/. Usage: node esbuild.mjs [--watch] [BUNDLE…]
import { parseArgs } from 'node:util';
import * as esbuild from 'esbuild';
import { buildBundles, bundlesFor } from './scripts/bundles.mjs';

const { values, positionals } = parseArgs({ options: { watch: { type: 'boolean' } }, allowPositionals: true });
const bundles = bundlesFor(values);
const names = positionals.length > 0 ? positionals : Object.keys(bundles);
if (values.watch) {
  for (const name of names) await (await esbuild.context({ ...bundles[name], logLevel: 'info' })).watch();
} else {
  // esbuild has printed its own errors.
  await buildBundles(names).catch((error) => (error.errors ? (process.exitCode = 1) : Promise.reject(error)));
}
