// Usage: npm run bench -- [peer|reload|gpu]… [--quality low|medium|high]…
// Runs the named benchmarks, or all three, and prints one table. --quality limits `peer` to those levels.
import { parseArgs } from 'node:util';
import { ScriptError, main } from '../../scripts/setup/commands.mjs';
import { measureHardware } from './hardware.mjs';
import { measureReload } from './reload.mjs';
import { measureSideBySide, pictureFolder, size } from './side-by-side.mjs';

const qualities = ['low', 'medium', 'high'];
const header = ['', 'Stormwright', 'Peer', 'Peer ÷ ours', 'Target'];

const ms = (value) => `${value.toFixed(value < 10 ? 3 : 0)} ms`;
const percent = (share) => `${(100 * share).toFixed(0)} %`;
const alone = (label, value, target = '') => [`  ${label}`, value, '', '', target];

/** Each resolves to a heading, and then its rows of the table. */
const parts = {
  async peer(levels) {
    const rows = (await measureSideBySide(levels)).flatMap(({ quality, ours, peer }) => {
      const times = (key) => [ms(ours[key]), ms(peer[key]), `${(peer[key] / ours[key]).toFixed(1)}×`];
      return [
        [`  ${quality}: frame`, ...times('frameMs'), quality === 'high' ? '≥ 3×' : ''],
        [`  ${quality}: first frame`, ...times('firstFrameMs')],
        [`  ${quality}: cloud cover`, percent(ours.cover), percent(peer.cover)],
      ];
    });
    return [
      `Beside @takram/three-clouds on SwiftShader, ${size.width}×${size.height} (pictures in ${pictureFolder})`,
      ...rows,
    ];
  },

  async reload() {
    const { saves, fromSaved, fromCommand } = await measureReload();
    return [
      `Save to first submitted frame, over ${saves} saves`,
      alone('from the file: median', ms(fromSaved.medianMs), '≤ 100 ms'),
      alone('from the file: worst', ms(fromSaved.worstMs)),
      alone('from the command: median', ms(fromCommand.medianMs)),
      alone('from the command: worst', ms(fromCommand.worstMs)),
    ];
  },

  async gpu() {
    const { figures, reason } = await measureHardware(pictureFolder);
    if (!figures) return [`1080p high was not timed. ${reason}`];
    return [
      `1080p high on ${figures.adapter}`,
      alone('frame: median', ms(figures.frameMs), '≤ 1.5 ms on an H100'),
      ...Object.entries(figures.passes).map(([stage, time]) => alone(`  ${stage}`, ms(time))),
      alone('frame: 99th percentile', ms(figures.p99Ms)),
      alone('GPU memory', `${(figures.gpuBytes / 2 ** 20).toFixed(0)} MiB`, '≤ 256 MiB'),
      alone('PSNR in motion', `${figures.psnr.toFixed(1)} dB`),
      alone('PSNR converged', `${figures.convergedPsnr.toFixed(1)} dB`, '≥ 35 dB'),
    ];
  },
};

/** A string is a heading, and a list is a row. */
function table(lines) {
  const widths = header.map((_, column) =>
    Math.max(...lines.filter(Array.isArray).map((row) => row[column]?.length ?? 0)),
  );
  const pad = (cell, column) => (column === 0 ? cell.padEnd(widths[0]) : cell.padStart(widths[column]));
  return lines.map((line) => (Array.isArray(line) ? line.map(pad).join('   ').trimEnd() : line)).join('\n');
}

function chosen(given, known, what) {
  const unknown = given?.find((name) => !known.includes(name));
  if (unknown !== undefined)
    throw new ScriptError(`There is no ${what} "${unknown}". Choose from: ${known.join(', ')}.`);
  return given?.length > 0 ? given : known;
}

await main(async () => {
  const { values, positionals } = parseArgs({
    options: { quality: { type: 'string', multiple: true } },
    allowPositionals: true,
  });
  const levels = chosen(values.quality, qualities, 'quality');
  const lines = [header];
  for (const name of chosen(positionals, Object.keys(parts), 'benchmark')) {
    try {
      lines.push(...(await parts[name](levels)));
    } catch (error) {
      console.error(error instanceof ScriptError ? error.message : error);
      lines.push(`The ${name} benchmark failed: see above.`);
      process.exitCode = 1;
    }
  }
  console.log(`\n${table(lines)}`);
});
