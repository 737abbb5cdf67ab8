import { existsSync, readdirSync } from 'node:fs';
import { bundleOptions } from './bundle-options.mjs';
import { shaderPlugin } from './link-shaders.mjs';

const extensionEntries = { extension: 'extension/main.ts', service: 'extension/service/main.ts' };

/** Each `webview/<name>/main.tsx` becomes `dist/<name>.js` and `dist/<name>.css`. */
function webviewEntries() {
  const entries = readdirSync('webview').map((name) => [name, `webview/${name}/main.tsx`]);
  return Object.fromEntries(entries.filter(([, file]) => existsSync(file)));
}

/** The esbuild options of each bundle in dist/, by name. */
export function bundlesFor({ watch = false } = {}) {
  const shared = { ...bundleOptions, outdir: 'dist', minify: !watch };
  return {
    cli: { ...shared, entryPoints: { cli: 'cli/main.ts' }, platform: 'node', banner: { js: '#!/usr/bin/env node' } },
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
    webviews: {
      ...shared,
      entryPoints: webviewEntries(),
      platform: 'browser',
      loader: { '.ttf': 'file' },
      // scripts/dev-extension hands this copy to open previews.
      plugins: [shaderPlugin({ copyTo: watch && 'dist/shaders.json' })],
    },
  };
}
