import { execFileSync } from 'node:child_process';
import { bundleTests } from '../../launch/bundle.mjs';
import { whyNoHardware } from '../hardware.mjs';
import { alone } from '../rows.mjs';

export async function measure() {
  const reason = await whyNoHardware();
  if (reason) return [`The day was not rendered. ${reason}`];
  const [program] = await bundleTests(['test/bench/day.ts']);
  const { largest, atFrame } = JSON.parse(execFileSync(process.execPath, [program]));
  return [
    'One day in 1,080 frames',
    alone(`largest step in mean luma, after frame ${atFrame}`, largest.toFixed(2), '≤ 0.9'),
  ];
}
