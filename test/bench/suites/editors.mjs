import { runNode } from '../../../scripts/setup/commands.mjs';
import { bundleTests } from '../../launch/bundle.mjs';
import { alone, ms } from '../rows.mjs';

export async function measure() {
  runNode('esbuild.mjs');
  const [bundle] = await bundleTests(['test/bench/editors.ts']);
  const { measureEditors, measureTextEdits, percentile } = (await import(bundle)).default;
  const edits = [100, 10_000, 49_000].map((count) => ({ count, ...measureTextEdits(count) }));
  const { usable, moves } = await measureEditors();
  return [
    'Visual editors: from the start of the webview to the first frame with controls',
    ...Object.entries(usable).flatMap(([ending, times]) => [
      alone(`*.${ending}: median of ${times.length}`, ms(percentile(times, 0.5)), '≤ 300 ms'),
      alone(`*.${ending}: worst`, ms(Math.max(...times))),
    ]),
    'Script for a pointer move, with the drawing of the cross-section or the map',
    ...Object.entries(moves).flatMap(([name, times]) => [
      alone(`${name}: median`, ms(percentile(times, 0.5)), '≤ 4 ms'),
      alone(`${name}: 95th percentile`, ms(percentile(times, 0.95))),
    ]),
    'From an intent to checked text edits, for one more stroke',
    ...edits.flatMap(({ count, megabytes, first, later }) => [
      alone(`${count} strokes, ${megabytes.toFixed(2)} MB: the first edit`, ms(first)),
      alone(`${count} strokes: later ones`, ms(later)),
    ]),
  ];
}
