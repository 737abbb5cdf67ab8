// `npm run gallery [-- FOLDER [NAME…]]`: builds scripts/gallery-shots.ts and runs it. It wants a real GPU.
import { main, runNode } from './setup/commands.mjs';
import { ensureDependencies } from './setup/packages.mjs';

await main(async () => {
  ensureDependencies();
  const { build } = await import('esbuild');
  const { bundleOptions } = await import('./bundle-options.mjs');
  await build({
    ...bundleOptions,
    entryPoints: ['scripts/gallery-shots.ts'],
    outfile: 'out/gallery.js',
    platform: 'node',
  });
  runNode('out/gallery.js', ...process.argv.slice(2));
});
