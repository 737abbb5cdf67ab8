import { shaderPlugin } from './link-shaders.mjs';

/** The esbuild options that every bundle shares, tests included. */
export const bundleOptions = {
  bundle: true,
  // The extension runs on the Node and the Chromium inside VS Code 1.100, and the library in players' browsers.
  target: 'es2023',
  // jsonc-parser's `main` is a UMD file whose requires esbuild cannot follow.
  mainFields: ['module', 'main'],
  external: ['vscode', 'webgpu'],
  plugins: [shaderPlugin()],
  sourcemap: true,
  logLevel: 'warning',
};
