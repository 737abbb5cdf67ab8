import { execFileSync } from 'node:child_process';
import { bundleTests } from '../../launch/bundle.mjs';
import { anyAdapter } from '../hardware.mjs';
import { alone, ms } from '../rows.mjs';

export async function measure() {
  const [program] = await bundleTests(['test/bench/noise.ts']);
  const { adapterName, bakes, editor } = JSON.parse(
    execFileSync(process.execPath, [program], { env: await anyAdapter() }),
  );
  return [
    `Baking noise on ${adapterName}`,
    ...Object.entries(bakes).map(([name, time]) => alone(name, ms(time), /^128/.test(name) ? '≤ 20 ms on a GPU' : '')),
    alone("the editor's slice and histogram of a channel, on the CPU", ms(editor)),
  ];
}
