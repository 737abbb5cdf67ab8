import { mkdtempSync, rmSync, statSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import path from 'node:path';
import { ScriptError } from '../../../scripts/setup/commands.mjs';
import { whyNoHardware } from '../hardware.mjs';
import { runMeasured } from '../measured-cli.mjs';
import { alone, ms } from '../rows.mjs';

const target = '≤ 5 s and 1 GiB on an H100';
/** With a reach of 8 km the box is a cube that the tower nearly fills, which is the most that a resolution can hold. */
const calls = [
  ['VDB, 512', 'vdb --out a.vdb --resolution 512', target],
  ['VDB, a full 512³', 'vdb --out a.vdb --resolution 512 --reach 8000', target],
  ['VDB, 1,024', 'vdb --out a.vdb --resolution 1024'],
  ['VDB, a full 1,024³', 'vdb --out a.vdb --resolution 1024 --reach 8000'],
  ['VDB, 512, 24 frames', 'vdb --out a.##.vdb --resolution 512 --frames 0-23'],
  ['KTX2, a full 512³', 'ktx2 --out a.ktx2 --resolution 512 --reach 8000'],
  ['atlas, a full 512³', 'atlas --out a.png --resolution 512 --reach 8000'],
];

export async function measure() {
  const reason = await whyNoHardware();
  if (reason) return [`Volumes were not timed. ${reason}`];
  const folder = mkdtempSync(path.join(tmpdir(), 'stormwright-volumes-'));
  try {
    writeFileSync(path.join(folder, 'a.storm.json'), '{}');
    const rows = calls.map(([label, call, goal]) => {
      const run = runMeasured(['export', 'a.storm.json', '--format', ...call.split(' ')], folder);
      if (run.status !== 0) throw new ScriptError(run.stderr);
      const megabytes = statSync(path.join(folder, run.stdout.split('\n')[0])).size / 1e6;
      return alone(label, `${ms(run.ms)}, ${run.mebibytes.toFixed(0)} MiB; file ${megabytes.toFixed(1)} MB`, goal);
    });
    return ['Exporting the default storm, whole process', ...rows];
  } finally {
    rmSync(folder, { recursive: true });
  }
}
