import { parseArgs, type ParseArgsConfig } from 'node:util';
import { didYouMean, quote } from '../schemas/wording';
import { CliError } from './command';

type Flags = NonNullable<ParseArgsConfig['options']>;
type Parsed<Options extends Flags> = ReturnType<typeof parseArgs<{ options: Options; allowPositionals: true }>>;

/** A command's flags and its other arguments. A flag's value may be a negative number. */
export function parseArguments<const Options extends Flags>(args: string[], options: Options): Parsed<Options> {
  const known = Object.keys(options).map((name) => `--${name}`);
  const joined = [...args];
  for (const token of parseArgs({ args, options, strict: false, tokens: true }).tokens.toReversed()) {
    if (token.kind !== 'option') continue;
    const { rawName, value = '', index } = token;
    if (!known.includes(rawName)) throw new CliError(`Unknown option ${quote(rawName)}.${didYouMean(rawName, known)}`);
    if (!token.inlineValue && /^-[\d.]/.test(value)) joined.splice(index, 2, `${rawName}=${value}`);
  }
  return parseArgs({ args: joined, options, allowPositionals: true });
}
