import { measureHardware } from '../hardware.mjs';
import { alone, ms } from '../rows.mjs';
import { pictureFolder } from '../side-by-side.mjs';

export async function measure() {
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
}
