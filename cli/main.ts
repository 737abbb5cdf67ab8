import { MaterialError } from '../engine/renderer/material-error';
import { version } from '../package.json';
import { didYouMean, messageOf, quote } from '../schemas/wording';
import { bench } from './bench';
import { CliError, exitCodes, type Command } from './command';
import { exportCommand } from './export';
import { formatText } from './format-text';
import { render } from './render';
import { simulate } from './simulate';
import { validate } from './validate';

const commands: Record<string, Command> = {
  validate,
  simulate,
  render,
  export: exportCommand,
  bench,
};

const usage = [
  ...Object.values(commands).map((command) => command.usage),
  'stormwright --help | --version',
  'Exit code: 0 on success, 1 if an asset is at fault, 2 if the call or the machine is.',
].join('\n\n');

async function main([name, ...args]: string[]): Promise<number> {
  if (name === undefined) throw new CliError(`Name a command.\n\n${usage}`);
  if (isHelp(name)) return print(usage);
  if (name === '--version') return print(version);
  const command = Object.hasOwn(commands, name) ? commands[name] : undefined;
  if (!command) {
    const advice = didYouMean(name, [...Object.keys(commands), '--help', '--version']);
    throw new CliError(`Unknown command ${quote(name)}.${advice}`);
  }
  return args.some(isHelp) ? print(command.usage) : command.run(args);
}

function isHelp(argument: string): boolean {
  return argument === '--help' || argument === '-h';
}

function print(text: string): number {
  console.log(text);
  return exitCodes.fine;
}

function fail(error: unknown): number {
  if (error instanceof MaterialError) {
    process.stderr.write(formatText(error.problems));
    return fail(new CliError('The material cannot be drawn.', exitCodes.assetFault));
  }
  console.error(`stormwright: ${messageOf(error)}`);
  return error instanceof CliError ? error.exitCode : exitCodes.callFault;
}

/** Dawn keeps the event loop alive, so the process must end itself, but only once its pipes have drained. */
async function exit(code: number): Promise<void> {
  for (const stream of [process.stdout, process.stderr]) await new Promise((resolve) => stream.write('', resolve));
  process.exit(code);
}

// A reader that stops early, as `head` does, is no fault, and must not change the exit code.
process.stdout.on('error', (error: NodeJS.ErrnoException) => {
  if (error.code !== 'EPIPE') process.exit(fail(error));
});
process.on('uncaughtException', (error) => void exit(fail(error)));
void main(process.argv.slice(2)).catch(fail).then(exit);
