import { execFileSync } from 'node:child_process';
import { bundleTests } from '../../launch/bundle.mjs';
import { whyNoHardware } from '../hardware.mjs';
import { alone, ms } from '../rows.mjs';

const cases = ['flow', 'profile'].flatMap((kind) =>
  [100, 10_000].map((count) => ({ kind, count, options: { lists: 3 } })),
);

export async function measure() {
  const reason = await whyNoHardware();
  if (reason) return [`Strokes were not timed on a GPU. ${reason}`];
  const [program] = await bundleTests(['test/bench/strokes-drawn.ts']);
  return cases.flatMap((each) => {
    const time = JSON.parse(execFileSync(process.execPath, [program, JSON.stringify(each)]));
    const target = each.count === 10_000 ? '≤ 200 ms' : '';
    return [
      `Text to a finished 1080p frame: ${each.kind}, ${each.count} strokes`,
      alone('the first load of a process', ms(time.first), target),
      alone('a later one', ms(time.later), target),
      alone('one more stroke, drawn live', ms(time.oneMore)),
    ];
  });
}
