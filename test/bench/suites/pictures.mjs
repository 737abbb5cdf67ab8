import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import path from 'node:path';
import { ScriptError, root, runNode } from '../../../scripts/setup/commands.mjs';
import { whyNoHardware } from '../hardware.mjs';
import { runMeasured } from '../measured-cli.mjs';
import { alone } from '../rows.mjs';

const classic = 'classic.storm.json';
const sequence = (frames, extension) => `--frames 0-${frames - 1} --out f.####.${extension}`;

/** A label, the asset, the call without it, the number of frames and the target. */
const onHardware = [
  ['4K PNG', classic, 'render --size 3840x2160 --out a.png', 1, '≤ 3 s on an H100'],
  ['4K EXR', classic, 'render --size 3840x2160 --out a.exr', 1],
  ['16,384 × 9,216 PNG', classic, 'render --size 16384x9216 --out a.png', 1],
  ['4K panorama, HDR', classic, 'export --format panorama --out a.hdr', 1],
  ['1080p PNG, 120 frames', classic, `render ${sequence(120, 'png')}`, 120, '≥ 10 a second on an H100'],
  ['1080p EXR, 120 frames', classic, `render ${sequence(120, 'exr')}`, 120, '≥ 10 a second on an H100'],
  ['the same PNGs, eight storms', 'scenes/eight-storms.storm-scene.json', `render ${sequence(120, 'png')}`, 120],
];
const onSoftware = [
  ['320 × 180 medium PNG', classic, 'render --size 320x180 --quality medium --out a.png', 1],
  ...[30, 300].map((frames) => [
    `64 × 36 low, ${frames} frames`,
    classic,
    `render --size 64x36 --quality low ${sequence(frames, 'png')}`,
    frames,
  ]),
];

export async function measure() {
  runNode('esbuild.mjs', 'cli');
  const reason = await whyNoHardware();
  const rows = (reason ? onSoftware : onHardware).map(([label, asset, call, frames, target]) => {
    const folder = mkdtempSync(path.join(tmpdir(), 'stormwright-pictures-'));
    const { status, stderr, ms, mebibytes } = runMeasured(
      [...call.split(' '), path.join(root, 'examples', asset)],
      folder,
    );
    rmSync(folder, { recursive: true });
    if (status !== 0) throw new ScriptError(`${label} failed: ${stderr}`);
    const speed = frames > 1 ? `${((1000 * frames) / ms).toFixed(1)} a second` : `${(ms / 1000).toFixed(2)} s`;
    return alone(label, `${speed}, ${mebibytes.toFixed(0)} MiB`, target);
  });
  return [`Exported pictures: the whole process, and its peak memory. ${reason ?? ''}`, ...rows];
}
