import path from 'node:path';
import * as esbuild from 'esbuild';
import { bundleOptions } from '../../scripts/bundle-options.mjs';
import { root } from '../../scripts/setup/commands.mjs';

/** Our scripts find the repository from their own place on disk, so they are loaded from there and never bundled. */
const scriptsInPlace = {
  name: 'scripts in place',
  setup(build) {
    build.onResolve({ filter: /^\..*\.mjs$/ }, ({ path: file, resolveDir }) =>
      resolveDir.includes('node_modules') ? undefined : { path: path.resolve(resolveDir, file), external: true },
    );
  },
};

const options = {
  ...bundleOptions,
  plugins: [...bundleOptions.plugins, scriptsInPlace],
  external: [...bundleOptions.external, 'playwright-core', 'esbuild'],
  absWorkingDir: root,
  platform: 'node',
};

/** Bundles TypeScript files under test/ into out/test/, and returns the full path of each result. */
export async function bundleTests(files) {
  await esbuild.build({ ...options, entryPoints: files, outbase: 'test', outdir: 'out/test' });
  return files.map((file) => path.join(root, 'out', file.replace(/\.ts$/, '.js')));
}

/** Bundles test files into one, which loads far sooner than an engine for each, and returns its full path. */
export async function bundleTogether(name, files) {
  const outfile = path.join(root, 'out', 'test', `${name}.js`);
  const contents = files.map((file) => `import './${file}';`).join('\n');
  await esbuild.build({ ...options, stdin: { contents, resolveDir: root }, outfile });
  return outfile;
}
