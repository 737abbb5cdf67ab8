// Usage: node scripts/editor-shots.mjs [NAME…]
// Photographs the visual editors in real VS Code, for docs/images/editors/. Those with a storm in them take minutes.
import { main, runNode } from './setup/commands.mjs';
import { ensureDependencies } from './setup/packages.mjs';

await main(async () => {
  ensureDependencies();
  runNode('esbuild.mjs', 'extension', 'webviews');
  const { bundleTests } = await import('../test/launch/bundle.mjs');
  const [bundle] = await bundleTests(['test/launch/editor-shots.ts']);
  await (await import(bundle)).default.takeShots(process.argv.slice(2));
});
