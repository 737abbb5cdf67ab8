import { execFileSync } from 'node:child_process';
import { bundleTests } from '../../launch/bundle.mjs';
import { whyNoHardware } from '../hardware.mjs';
import { alone, ms } from '../rows.mjs';

const millions = (rate) => `${(rate / 1e6).toFixed(2)} million`;
const times = (ratio) => `${ratio.toFixed(2)}×`;

async function figuresOf(file) {
  const [program] = await bundleTests([file]);
  return JSON.parse(execFileSync(process.execPath, [program]));
}

async function onCpu() {
  const { times: loading, points, lines } = await figuresOf('test/bench/field-cpu.ts');
  return [
    '100,000 clouds on the CPU',
    ...Object.entries(loading).map(([label, time]) => alone(label, ms(time))),
    'Queries a second',
    ...Object.entries(points).flatMap(([label, [cold, warm]]) => [
      alone(`points ${label}`, millions(warm), '≥ 1 million'),
      alone('  the first million', millions(cold)),
    ]),
    alone('lines of sight of about 8 km', lines.toFixed(0)),
  ];
}

async function onGpu() {
  const reason = await whyNoHardware();
  if (reason) return [`The cloud field was not drawn. ${reason}`];
  const { adapter, views, flown, chunks } = await figuresOf('test/bench/field-frames.ts');
  const growth = (key) => times(views['100,000 clouds'][key] / views['1,000 clouds'][key]);
  return [
    `The cloud field at 1080p high on ${adapter}`,
    ...Object.entries(views).flatMap(([label, { frameMs, fieldMs }]) => [
      alone(`frame: ${label}`, ms(frameMs), '≤ 2 ms on an H100'),
      alone('  the field pass', ms(fieldMs)),
    ]),
    alone('100,000 clouds over 1,000', growth('frameMs'), '≤ 1.3×'),
    alone("  by the GPU's own time", growth('gpuMs')),
    `Flying 100 m a frame, which streams ${chunks} chunks`,
    ...Object.entries(flown).flatMap(([clock, { worst, worstInOneRun }]) => [
      alone(`${clock}: worst frame over median, best of three runs for each frame`, times(worst), '≤ 2×'),
      alone('  in any one run', times(worstInOneRun)),
    ]),
  ];
}

export async function measure() {
  return [...(await onCpu()), ...(await onGpu())];
}
