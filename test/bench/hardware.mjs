import { spawnSync } from 'node:child_process';
import { ScriptError } from '../../scripts/setup/commands.mjs';
import { lavapipeEnvironment } from '../../scripts/setup/lavapipe.mjs';
import { bundleTests } from '../launch/bundle.mjs';

/** Undefined if there is a hardware adapter. */
export async function whyNoHardware() {
  const [probe] = await bundleTests(['test/bench/adapter.ts']);
  const probed = spawnSync(process.execPath, [probe], { encoding: 'utf8' });
  if (probed.status !== 0) throw new ScriptError(`Could not look for an adapter:\n${probed.stderr}`);
  return JSON.parse(probed.stdout).reason;
}

/** The environment of a process that needs an adapter: this one, or lavapipe's if there is no hardware. */
export async function anyAdapter() {
  return (await whyNoHardware()) ? lavapipeEnvironment() : process.env;
}
