// Usage: npm run soak -- [--share 0.1] [--draw-all]
// Works a preview in real VS Code for a long time. It fails on a leak, a WebGPU error or a lost edit.
import { main, runNode } from './setup/commands.mjs';
import { ensureDependencies } from './setup/packages.mjs';

await main(async () => {
  ensureDependencies();
  runNode('esbuild.mjs', 'extension', 'webviews');
  const { bundleTests } = await import('../test/launch/bundle.mjs');
  const [soak] = await bundleTests(['test/soak/soak.ts']);
  runNode('--enable-source-maps', soak, ...process.argv.slice(2));
});
