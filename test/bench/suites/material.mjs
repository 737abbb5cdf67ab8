import { execFileSync } from 'node:child_process';
import { bundleTests } from '../../launch/bundle.mjs';
import { anyAdapter } from '../hardware.mjs';
import { alone, ms } from '../rows.mjs';

export async function measure() {
  const [program] = await bundleTests(['test/bench/material.ts']);
  const found = JSON.parse(execFileSync(process.execPath, [program], { env: await anyAdapter() }));
  return [
    `The mackerel sky as a cloud material, on ${found.adapterName}`,
    alone('the first check in a process', ms(found.firstCheck)),
    alone('a later check', ms(found.check)),
    alone('its compile', ms(found.compile)),
    alone("slips that Dawn's compiler refuses, found with no GPU", `${found.caught} of ${found.faulty}`),
    alone('slips that it takes, and the checker refuses', `${found.wronged.length} of ${found.sound}`),
  ];
}
