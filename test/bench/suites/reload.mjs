import { readFileSync } from 'node:fs';
import { bundleTests } from '../../launch/bundle.mjs';
import { runInCodeServer } from '../../launch/extension-host.mjs';
import { alone } from '../rows.mjs';

/** A change of shape, or in the large scene of light, is saved in real VS Code while the preview plays. */
export async function measure() {
  const [module] = await bundleTests(['test/bench/reload.ts']);
  const resultFile = module.replace(/js$/, 'json');
  await runInCodeServer(module, { STORMWRIGHT_BENCH_RESULT: resultFile }, { deviceScaleFactor: 1 });
  const { saves, results } = JSON.parse(readFileSync(resultFile, 'utf8'));
  const text = (times) => times.map((time) => `${time} ms`).join(', ');
  return [
    `Save to first submitted frame: the median and the worst of ${saves}`,
    ...Object.entries(results).flatMap(([label, { fromSaved, fromCommand }]) => [
      alone(label, text(fromSaved), '≤ 30 ms'),
      alone("  from the command, with VS Code's own write", text(fromCommand)),
    ]),
  ];
}
