// Usage: npm run example [-- --port N]
// Builds the library, and serves examples/web-game to this machine, bundled as a game's own bundler would.
import path from 'node:path';
import { parseArgs } from 'node:util';
import { main, root, runNode } from './setup/commands.mjs';
import { ensureDependencies } from './setup/packages.mjs';

await main(async () => {
  const { values } = parseArgs({ options: { port: { type: 'string' } } });
  ensureDependencies();
  runNode('esbuild.mjs', 'library');
  const { context } = await import('esbuild');
  const folder = path.join(root, 'examples', 'web-game');
  const entryPoints = [path.join(folder, 'main.ts')];
  const game = await context({ entryPoints, bundle: true, format: 'esm', outdir: folder, write: false });
  const { port } = await game.serve({ servedir: folder, host: '127.0.0.1', port: values.port && Number(values.port) });
  console.log(`Open this in a browser with WebGPU:\n\n  http://127.0.0.1:${port}/\n\nCtrl+C stops it.`);
});
