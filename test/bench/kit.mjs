import { copyFileSync } from 'node:fs';
import path from 'node:path';
import { build } from 'esbuild';
import { bundleOptions } from '../../scripts/bundle-options.mjs';
import { root } from '../../scripts/setup/commands.mjs';

/** Writes the GPU benchmarks and the built CLI, which need only Node and the `webgpu` package. Returns the first. */
export async function writeKit(folder) {
  const outfile = path.resolve(folder, 'bench.js');
  await build({
    ...bundleOptions,
    absWorkingDir: root,
    entryPoints: ['test/bench/gpu/main.ts'],
    outfile,
    platform: 'node',
    minify: true,
    sourcemap: false,
    loader: { '.wgsl': 'text' },
    alias: { 'stormwright/renderer': './library/renderer.ts' },
  });
  copyFileSync(path.join(root, 'dist', 'cli.js'), path.join(folder, 'cli.js'));
  return outfile;
}
