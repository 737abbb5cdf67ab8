// Builds dist/. Usage: node esbuild.mjs [--watch] [BUNDLE…]
import { parseArgs } from 'node:util';
import * as esbuild from 'esbuild';
import { buildBundle, bundlesFor } from './scripts/bundles.mjs';

const { values, positionals } = parseArgs({ options: { watch: { type: 'boolean' } }, allowPositionals: true });
const bundles = bundlesFor(values);
const names = positionals.length > 0 ? positionals : Object.keys(bundles);
await Promise.all(
  names.map(async (name) => {
    if (values.watch) await (await esbuild.context({ ...bundles[name], logLevel: 'info' })).watch();
    else await buildBundle(bundles[name]).catch(() => (process.exitCode = 1));
  }),
);
