import { execFileSync } from 'node:child_process';
import { bundleTests } from '../../launch/bundle.mjs';
import { alone, ms } from '../rows.mjs';

const cases = [
  ['flow map, 100 strokes', 'flow', 100],
  ['flow map, 10,000 strokes on one layer', 'flow', 10_000],
  ['flow map, 10,000 strokes over three layers', 'flow', 10_000, { lists: 3 }],
  ['flow map, 49,000 strokes on one layer', 'flow', 49_000],
  ['flow map at 1024², 10,000 strokes on one layer', 'flow', 10_000, { resolution: 1024 }],
  ['profile, 100 strokes', 'profile', 100],
  ['profile, 10,000 strokes on one key', 'profile', 10_000],
  ['profile, 10,000 strokes over 16 keys', 'profile', 10_000, { lists: 16 }],
];

export async function measure() {
  const [program] = await bundleTests(['test/bench/strokes.ts']);
  return cases.flatMap(([name, kind, count, options = {}]) => {
    // A process for each, so that the first load meets code that has never run.
    const time = JSON.parse(execFileSync(process.execPath, [program, JSON.stringify({ kind, count, options })]));
    const target = count === 10_000 && !options.resolution ? '≤ 200 ms' : '';
    return [
      `Text to texels: ${name}`,
      alone('the first load of a process', ms(time.first), target),
      alone(`a later one (read ${ms(time.read)}, replay ${ms(time.replay)})`, ms(time.read + time.replay), target),
      alone('one more stroke, through the text', ms(time.throughText)),
      alone('one more stroke, drawn live', ms(time.inPainter)),
    ];
  });
}
