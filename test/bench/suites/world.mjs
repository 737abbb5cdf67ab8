import { execFileSync } from 'node:child_process';
import { bundleTests } from '../../launch/bundle.mjs';
import { alone, ms } from '../rows.mjs';

export async function measure() {
  const [program] = await bundleTests(['test/bench/world.ts']);
  const times = JSON.parse(execFileSync(process.execPath, [program]));
  return [
    'Sky, weather and ground on the CPU',
    ...Object.entries(times).map(([label, time]) => alone(label, ms(time))),
  ];
}
