import { bundleOptions } from './bundle-options.mjs';
import { shaderPlugin } from './link-shaders.mjs';

/** The esbuild options of each bundle in dist/, by name. */
export function bundlesFor({ watch = false } = {}) {
  const shared = { ...bundleOptions, outdir: 'dist', minify: !watch };
  return {
    cli: { ...shared, entryPoints: { cli: 'cli/main.ts' }, platform: 'node', banner: { js: '#!/usr/bin/env node' } },
    extension: { ...shared, entryPoints: { extension: 'extension/main.ts' }, platform: 'node' },
    preview: {
      ...shared,
      entryPoints: { preview: 'webview/preview/main.tsx' },
      platform: 'browser',
      loader: { '.ttf': 'file' },
      // scripts/dev-extension hands this copy to open previews.
      plugins: [shaderPlugin({ copyTo: watch && 'dist/shaders.json' })],
    },
  };
}
