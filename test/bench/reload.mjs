// Usage: node test/bench/reload.mjs
// Times the way from saving a change of shape to the first frame with it being submitted, in real VS Code, while the
// preview plays at its default settings.
import { readFileSync } from 'node:fs';
import path from 'node:path';
import { fileURLToPath } from 'node:url';
import { main, root, runNode } from '../../scripts/setup/commands.mjs';
import { ensureDependencies } from '../../scripts/setup/packages.mjs';
import { runInCodeServer } from '../launch/extension-host.mjs';

function summaryOf(times) {
  const sorted = times.toSorted((a, b) => a - b);
  return { medianMs: sorted[sorted.length >> 1], worstMs: sorted.at(-1) };
}

/**
 * Needs dist/ built. `fromSaved` starts when VS Code reports the file saved. `fromCommand` starts when it is asked to
 * save, and so includes its own writing of the file.
 */
export async function measureReload(saves = 25) {
  const { bundleTests } = await import('../launch/bundle.mjs');
  const [module] = await bundleTests(['test/bench/reload.ts']);
  const resultFile = path.join(root, 'out', 'test', 'bench', 'reload.json');
  await runInCodeServer(module, { STORMWRIGHT_BENCH_JOB: JSON.stringify({ saves, resultFile }) });
  const samples = JSON.parse(readFileSync(resultFile, 'utf8'));
  return {
    saves,
    fromSaved: summaryOf(samples.map(({ fromSavedMs }) => fromSavedMs)),
    fromCommand: summaryOf(samples.map(({ fromCommandMs }) => fromCommandMs)),
  };
}

export function describeReload({ saves, fromSaved, fromCommand }) {
  const row = (name, { medianMs, worstMs }) => `  ${name}: median ${medianMs} ms, worst ${worstMs} ms`;
  return [
    `Save to first submitted frame, over ${saves} saves (target: at most 100 ms)`,
    row('from the file being saved', fromSaved),
    row('from the save command', fromCommand),
  ].join('\n');
}

if (process.argv[1] === fileURLToPath(import.meta.url)) {
  await main(async () => {
    ensureDependencies();
    runNode('esbuild.mjs', 'extension', 'webviews');
    console.log(describeReload(await measureReload()));
  });
}
