import { spawnSync } from 'node:child_process';
import path from 'node:path';
import { ScriptError, root } from '../../../scripts/setup/commands.mjs';
import { anyAdapter } from '../hardware.mjs';
import { writeKit } from '../kit.mjs';

export async function measure() {
  const program = await writeKit(path.join(root, 'out', 'bench', 'kit'));
  const env = await anyAdapter();
  const options = { env, encoding: 'utf8', stdio: ['ignore', 'pipe', 'inherit'] };
  const { status, stdout } = spawnSync(process.execPath, [program, '--json'], options);
  if (status !== 0) throw new ScriptError(`The GPU benchmarks stopped after:\n${stdout}`);
  return JSON.parse(`[${stdout.trim().replaceAll('\n', ',')}]`);
}
