import { bundleTests } from '../../launch/bundle.mjs';
import { alone, ms } from '../rows.mjs';

export async function measure() {
  const [bundle] = await bundleTests(['test/bench/script.ts']);
  const times = await (await import(bundle)).default.measureScript();
  return [
    "Script for a frame of the preview at high: the window's CPU time, mean of 600",
    ...Object.entries(times).flatMap(([label, { script, layout }]) => [
      alone(label, ms(script), label.startsWith('one') ? '≤ 0.3 ms' : ''),
      alone('  style and layout besides', ms(layout)),
    ]),
  ];
}
