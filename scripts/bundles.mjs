import { existsSync, mkdirSync, readFileSync, readdirSync, rmSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import { build } from 'esbuild';
import { bundleOptions } from './bundle-options.mjs';
import { shaderPlugin } from './link-shaders.mjs';

const extensionEntries = { extension: 'extension/main.ts', service: 'extension/service/main.ts' };

export const libraryEntries = ['index', 'assets', 'runtime', 'renderer', 'export'];

/** Each `webview/<name>/main.tsx` becomes `dist/<name>.js` and `dist/<name>.css`. */
function webviewEntries() {
  const entries = readdirSync('webview').map((name) => [name, `webview/${name}/main.tsx`]);
  return Object.fromEntries(entries.filter(([, file]) => existsSync(file)));
}

/** The esbuild options of each bundle in dist/, by name. */
export function bundlesFor({ watch = false } = {}) {
  const shared = { ...bundleOptions, outdir: 'dist', minify: !watch };
  return {
    cli: {
      ...shared,
      entryPoints: { cli: 'cli/main.ts' },
      platform: 'node',
      target: 'node26',
      banner: { js: '#!/usr/bin/env node' },
    },
    extension: { ...shared, entryPoints: extensionEntries, platform: 'node' },
    // The same for the web worker that hosts extensions in a browser.
    browser: {
      ...shared,
      entryPoints: extensionEntries,
      outdir: 'dist/browser',
      platform: 'browser',
      format: 'cjs',
      resolveExtensions: ['.browser.ts', '.ts', '.js'],
    },
    // The game's own bundler minifies it.
    library: {
      ...bundleOptions,
      entryPoints: libraryEntries.map((name) => `library/${name}.ts`),
      outdir: 'dist/library',
      outExtension: { '.js': '.mjs' },
      platform: 'browser',
      format: 'esm',
      splitting: true,
      sourcemap: false,
    },
    webviews: {
      ...shared,
      entryPoints: webviewEntries(),
      platform: 'browser',
      // The pages share one renderer, which an editor loads only once its form is on screen.
      format: 'esm',
      splitting: true,
      chunkNames: 'chunks/[hash]',
      loader: { '.ttf': 'file' },
      // scripts/dev-extension hands this copy to open previews.
      plugins: [shaderPlugin({ copyTo: watch && 'dist/shaders.json' })],
    },
  };
}

/** Leaves a file alone if it is as it should be, so that a second build disturbs nothing that runs from dist/. */
function writeIfChanged(file, content) {
  const bytes = Buffer.from(content);
  if (existsSync(file) && readFileSync(file).equals(bytes)) return;
  mkdirSync(path.dirname(file), { recursive: true });
  writeFileSync(file, bytes, { mode: bytes.toString('utf8', 0, 2) === '#!' ? 0o777 : 0o666 });
}

/** A chunk is named after its content, so those of earlier builds would pile up and be packaged. */
function removeOthers(folder, files) {
  for (const file of readdirSync(folder).map((name) => path.join(folder, name))) {
    if (!files.some((kept) => kept.path === file)) rmSync(file, { force: true });
  }
}

/** Builds bundles by name, and returns the files that went into them. */
export async function buildBundles(names) {
  const bundles = bundlesFor();
  const results = await Promise.all(names.map((name) => build({ ...bundles[name], write: false, metafile: true })));
  const files = results.flatMap(({ outputFiles }) => outputFiles);
  for (const file of files) writeIfChanged(file.path, file.contents);
  if (names.includes('webviews')) removeOthers(path.resolve('dist', 'chunks'), files);
  return results.flatMap(({ metafile }) =>
    Object.values(metafile.outputs).flatMap(({ inputs }) => Object.keys(inputs)),
  );
}
