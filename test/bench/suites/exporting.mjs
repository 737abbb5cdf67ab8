import { runNode } from '../../../scripts/setup/commands.mjs';
import { bundleTests } from '../../launch/bundle.mjs';
import { alone, mebibytes, ms } from '../rows.mjs';

export async function measure() {
  runNode('esbuild.mjs', 'extension', 'webviews');
  const [bundle] = await bundleTests(['test/bench/exporting.ts']);
  const results = await (await import(bundle)).default.measureExports();
  return [
    "Export… in VS Code with no GPU: the time from the save dialog, and the extension host's peak memory so far",
    ...results.map(({ name, bytes, peakBytes, ms: time }) =>
      alone(`${name}, of ${Math.ceil(bytes / 1000)} kB`, `${ms(time)}, ${mebibytes(peakBytes)}`),
    ),
  ];
}
