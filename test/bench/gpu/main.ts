// Usage: node bench.js [GROUP]… [--storms N] [--seed FIRST] [--view NAME]… [--stages] [--json]
// The benchmarks that need a GPU, as one bundle. Rows are printed as they are measured.
import { parseArgs } from 'node:util';
import { withGpu } from '../../../cli/gpu';
import { messageOf } from '../../../schemas/wording';
import { viewNames } from '../generated';
import { chosen, table } from '../rows.mjs';
import { features } from './features';
import { bake, faithfulness, frames, frames4k } from './frames';
import { library } from './library';
import { cold, exported } from './processes';
import { samples } from './samples';

const groups = {
  frames,
  '4k': frames4k,
  samples,
  bake,
  cold,
  psnr: faithfulness,
  features,
  library,
  exports: exported,
};

async function main(): Promise<void> {
  const { values, positionals } = parseArgs({
    allowPositionals: true,
    options: {
      storms: { type: 'string' },
      seed: { type: 'string', default: '1' },
      view: { type: 'string', multiple: true },
      stages: { type: 'boolean', default: false },
      json: { type: 'boolean' },
    },
  });
  const names = chosen(positionals, Object.keys(groups), 'group') as (keyof typeof groups)[];
  const views = chosen(values.view, viewNames, 'view');
  const print = (line: string | string[]) => console.log(values.json ? JSON.stringify(line) : table([line], [58, 22]));
  await withGpu(async (session) => {
    const length = Number(values.storms ?? (session.isSoftware ? 1 : 3));
    const seeds = Array.from({ length }, (_, index) => Number(values.seed) + index);
    if (!seeds.every(Number.isInteger) || !(length >= 1)) throw new Error('--storms and --seed take whole numbers.');
    const run = { ...session, seeds, views, stages: values.stages };
    print(`On ${session.adapterName}. ${session.isSoftware ? 'Software: sizes are cut' : 'Targets are for an H100'}.`);
    for (const name of names) {
      await session.checked(async () => {
        for await (const line of groups[name](run)) print(line);
      });
    }
  });
}

main()
  .then(
    () => 0,
    (error) => (console.error(messageOf(error)), 1),
  )
  // Dawn keeps a process alive.
  .then((code) => process.stdout.write('', () => process.exit(code)));
