import { describeSummary } from '../schemas/problem';
import { oneOf } from '../schemas/typed';
import { parseArguments } from './arguments';
import { exitCodes, type Command } from './command';
import { indexAssets } from './find-assets';
import { formatNames, formats } from './formats';

export const validate: Command = {
  usage: `stormwright validate [PATH…] [--format ${formatNames.join('|')}] [--strict] [--exclude GLOB]…
  Checks assets, and the files that they refer to. It needs no GPU.
  PATH       An asset, or a folder to search (default: the working folder)
  --format   How problems are printed (default: text)
  --strict   Fail on warnings too
  --exclude  Leave out what matches, from each folder that is searched: drafts, or **/*.old.storm.json`,

  async run(args) {
    const { values, positionals } = parseArguments(args, {
      format: { type: 'string', default: 'text' },
      strict: { type: 'boolean', default: false },
      exclude: { type: 'string', multiple: true, default: [] },
    });
    const format = oneOf('--format', values.format, formatNames);
    const index = await indexAssets(positionals.length > 0 ? positionals : ['.'], values.exclude);

    process.stdout.write(formats[format](index.problems.all()));
    const summary = index.summary();
    if (format === 'text') console.log(describeSummary(summary));
    return summary.errors > 0 || (values.strict && summary.warnings > 0) ? exitCodes.assetFault : exitCodes.fine;
  },
};
