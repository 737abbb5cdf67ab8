import { parseArgs } from 'node:util';
import { AssetLoader } from '../schemas/load';
import { isError, ProblemSet } from '../schemas/problem';
import { exitCodes, oneOf, type Command } from './command';
import { nodeFiles } from './files';
import { findAssets } from './find-assets';
import { formatNames, formats } from './formats';

export const validate: Command = {
  usage: `stormwright validate [PATH…] [--format ${formatNames.join('|')}] [--strict]
  Checks assets, and the files that they refer to. It needs no GPU.
  PATH      An asset, or a folder to search (default: the working folder)
  --format  How problems are printed (default: text)
  --strict  Fail on warnings too`,

  async run(args) {
    const { values, positionals } = parseArgs({
      args,
      allowPositionals: true,
      options: { format: { type: 'string', default: 'text' }, strict: { type: 'boolean', default: false } },
    });
    const format = oneOf('--format', values.format, formatNames);
    const assets = new Set((positionals.length > 0 ? positionals : ['.']).flatMap(findAssets));

    const loader = new AssetLoader(nodeFiles);
    const found = new ProblemSet();
    for (const asset of assets) found.add((await loader.load(asset)).problems);
    const problems = found.sorted();

    process.stdout.write(formats[format](problems));
    const errors = problems.filter(isError).length;
    const warnings = problems.length - errors;
    if (format === 'text') {
      console.log(`${count(assets.size, 'asset')} checked: ${count(errors, 'error')}, ${count(warnings, 'warning')}.`);
    }
    return errors > 0 || (values.strict && warnings > 0) ? exitCodes.assetFault : exitCodes.fine;
  },
};

function count(amount: number, noun: string): string {
  return `${amount} ${noun}${amount === 1 ? '' : 's'}`;
}
