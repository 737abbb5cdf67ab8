// `npm run bench`: sets up and builds, then hands its arguments to the benchmarks.
import { main, runNode } from './setup/commands.mjs';
import { ensureDependencies } from './setup/packages.mjs';

await main(() => {
  ensureDependencies();
  runNode('esbuild.mjs');
  runNode('test/bench/run.mjs', ...process.argv.slice(2));
});
