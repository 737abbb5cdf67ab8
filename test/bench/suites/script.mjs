import { bundleTests } from '../../launch/bundle.mjs';
import { alone, ms } from '../rows.mjs';

export async function measure() {
  const [bundle] = await bundleTests(['test/bench/script.ts']);
  const times = await (await import(bundle)).default.measureScript();
  return [
    'Script for a frame of the preview at high, over 600 frames',
    ...Object.entries(times).flatMap(([label, { callback, script, layout }]) => [
      alone(label, ms(callback), label.startsWith('one') ? '≤ 0.3 ms' : ''),
      alone("  CPU time of the whole window's script, and of its layout", `${ms(script)}, ${ms(layout)}`),
    ]),
  ];
}
