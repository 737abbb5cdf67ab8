import { runNode } from '../../../scripts/setup/commands.mjs';
import { bundleTests } from '../../launch/bundle.mjs';
import { alone, ms } from '../rows.mjs';

const cases = [
  { name: 'Profile editor, 100 strokes', kind: 'profile', count: 100 },
  { name: 'Profile editor, 10,000 strokes', kind: 'profile', count: 10_000 },
  { name: 'Flow map editor, 100 strokes', kind: 'flow', count: 100 },
  { name: 'Flow map editor, 10,000 strokes', kind: 'flow', count: 10_000 },
  { name: 'Flow map editor, 10,000 strokes, a brush half the layer wide', kind: 'flow', count: 10_000, radius: 0.25 },
  { name: 'Flow map editor, 10,000 strokes at 1024²', kind: 'flow', count: 10_000, resolution: 1024 },
];

export async function measure() {
  runNode('esbuild.mjs');
  const [bundle] = await bundleTests(['test/bench/painting.ts']);
  const results = await (await import(bundle)).default.measurePainting(cases);
  return results.flatMap(({ usable, move, slowMove }, index) => [
    cases[index].name,
    alone('usable after its webview starts: median', ms(usable), '≤ 300 ms'),
    alone('script for a pointer move: median', ms(move), '≤ 4 ms'),
    alone('script for a pointer move: 95th percentile', ms(slowMove), '≤ 4 ms'),
  ]);
}
