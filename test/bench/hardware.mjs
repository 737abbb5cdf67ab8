// Runs `stormwright bench` on the default storm, if there is a GPU to run it on.
import { spawnSync } from 'node:child_process';
import { mkdirSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import { ScriptError, root } from '../../scripts/setup/commands.mjs';
import { bundleTests } from '../launch/bundle.mjs';

const node = (args, stderr) =>
  spawnSync(process.execPath, args, { encoding: 'utf8', stdio: ['ignore', 'pipe', stderr] });

/** Undefined if there is a hardware adapter. */
export async function whyNoHardware() {
  const [probe] = await bundleTests(['test/bench/adapter.ts']);
  const probed = node([probe], 'pipe');
  if (probed.status !== 0) throw new ScriptError(`Could not look for an adapter:\n${probed.stderr}`);
  return JSON.parse(probed.stdout).reason;
}

/** Resolves to `{ figures }` at 1080p high, or to `{ reason }` if there is no hardware adapter. */
export async function measureHardware(pictureFolder) {
  const reason = await whyNoHardware();
  if (reason) return { reason };

  const folder = path.join(root, pictureFolder);
  const asset = path.join(folder, 'default.storm.json');
  mkdirSync(folder, { recursive: true });
  writeFileSync(asset, '{}\n');
  const { status, stdout } = node(
    [path.join(root, 'dist', 'cli.js'), 'bench', asset, '--json', '--save', folder],
    'inherit',
  );
  if (status !== 0) throw new ScriptError('stormwright bench failed.');
  return { figures: JSON.parse(stdout) };
}
