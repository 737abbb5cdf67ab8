// Builds dist/. Usage: node esbuild.mjs [--watch] [BUNDLE…]
import { parseArgs } from 'node:util';
import * as esbuild from 'esbuild';
import { bundleOptions } from './scripts/bundle-options.mjs';

const bundles = {
  cli: { entryPoints: { cli: 'cli/main.ts' }, platform: 'node', banner: { js: '#!/usr/bin/env node' } },
};

const { values, positionals } = parseArgs({ options: { watch: { type: 'boolean' } }, allowPositionals: true });
const names = positionals.length > 0 ? positionals : Object.keys(bundles);
await Promise.all(
  names.map(async (name) => {
    const options = { ...bundleOptions, outdir: 'dist', minify: !values.watch, ...bundles[name] };
    if (values.watch) await (await esbuild.context({ ...options, logLevel: 'info' })).watch();
    else await esbuild.build(options).catch(() => (process.exitCode = 1));
  }),
);
