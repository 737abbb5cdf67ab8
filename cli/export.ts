import { constants } from 'node:os';
import path from 'node:path';
import { parseArgs } from 'node:util';
import { splitName, type ExportFormat, type ExportJob } from '../engine/export/format';
import { exportFormats } from '../engine/export/formats';
import { flagOption } from '../engine/export/options';
import type { Progress } from '../engine/export/progress';
import { runExport } from '../engine/export/run-export';
import {
  firstFile,
  framesOf,
  hasNumberPlace,
  stemOfAsset,
  timeOptions,
  timeOptionsFor,
  withNumberPlace,
} from '../engine/export/sequence';
import { oneOf } from '../schemas/typed';
import { alternatives, count } from '../schemas/wording';
import { parseArguments } from './arguments';
import { CliError, exitCodes, oneAsset, type Command } from './command';
import { withGpu } from './gpu';
import { loadShown } from './load-scene';
import { flagsOf, setFlag, setUsage, usageOf, valuesOf } from './option-flags';
import { ProgressLine } from './progress-line';
import { DiskFolder } from './write-whole';
import { nodeZlib } from './zlib';

const resume = flagOption({ title: 'Resume', description: 'Skips the frames that the same call has finished' });
const whenOptions = { ...timeOptions, resume };
const formats = Object.entries(exportFormats);
const formatNames = Object.keys(exportFormats);

export const whenUsage = `${usageOf(whenOptions)}\n${setUsage}`;

export const exportCommand: Command = {
  usage: [
    `stormwright export ASSET --format ${formatNames.join('|')} --out PATH [OPTIONS]
  Writes the storm for other programs to read.
  --out          The file, or for some formats a folder. In a sequence, #### becomes the frame number
${whenUsage}`,
    ...formats.map(([name, { description, extensions, options }]) => {
      const out = extensions.length > 0 ? extensions.join(', ') : 'a folder';
      return `  --format ${name} (${out}): ${description}\n${usageOf(options)}`;
    }),
  ].join('\n\n'),

  run(args) {
    const { format } = parseArgs({ args, strict: false, options: { format: { type: 'string' } } }).values;
    if (typeof format !== 'string') throw new CliError(`Choose a --format: ${alternatives(formatNames)}.`);
    if (format === 'video')
      throw new CliError('Video is exported from the editor. Here, render a sequence and encode that.');
    const chosen = exportFormats[oneOf('--format', format, formatNames)] as ExportFormat;
    return exportAs(chosen, args, { format: { type: 'string' } });
  },
};

/** Checks the call, loads the asset and writes it. */
export async function exportAs(format: ExportFormat, args: string[], own: ReturnType<typeof flagsOf>): Promise<number> {
  const flags = flagsOf({
    ...(format.timing === 'sequence' ? whenOptions : timeOptionsFor(format.timing)),
    ...format.options,
  });
  const { values, positionals } = parseArguments(args, { ...flags, ...own, ...setFlag, out: { type: 'string' } });
  const file = oneAsset(positionals, 'read');
  if (!values.out) throw new CliError('Say where to write with --out.');
  const isFolder = format.extensions.length === 0;
  const [folder, name] = isFolder
    ? [values.out, stemOfAsset(path.basename(file))]
    : [path.dirname(values.out), path.basename(values.out)];
  if (!isFolder) oneOf('The extension of --out', splitName(name)[1], format.extensions);
  const { resume, ...when } = parseWhen(name, values);
  const options = valuesOf(format.options, values);
  const job = { ...(await loadShown(file, values.set ?? [])), ...when, options, name };
  // The format refuses what it cannot do before a folder is made or the GPU is opened.
  firstFile(format, job);
  await write(format, job, new DiskFolder(folder), resume);
  return exitCodes.fine;
}

function parseWhen(
  name: string,
  given: Record<string, unknown>,
): Pick<ExportJob, 'time' | 'frames'> & { resume: boolean } {
  const { time, frames, fps, resume } = valuesOf(whenOptions, given);
  if (given.frames === undefined) {
    const stray = ['fps', 'resume'].find((flag) => given[flag] !== undefined);
    if (stray) throw new CliError(`--${stray} needs --frames.`);
    return { time, resume };
  }
  if (!frames) throw new CliError('--frames must be FIRST-LAST, such as 0-119, and is empty.');
  if (given.time !== undefined) throw new CliError('--time cannot go with --frames: frame k is at the time k / fps.');
  if (!hasNumberPlace(name)) {
    throw new CliError(`With --frames, --out needs a place for the number: ${withNumberPlace(name)}`);
  }
  return { time, frames: framesOf(frames, fps), resume };
}

async function write(format: ExportFormat, job: ExportJob, folder: DiskFolder, resume: boolean): Promise<void> {
  const cancel = new AbortController();
  const advice = job.frames ? ' The finished frames are kept, and --resume carries on from them.' : '';
  // A second signal ends the process at once.
  for (const name of ['SIGINT', 'SIGTERM'] as const) {
    process.once(name, () => cancel.abort(new CliError(`Cancelled.${advice}`, 128 + constants.signals[name])));
  }
  const line = new ProgressLine();
  let skipped = 0;
  const listeners = {
    onProgress(progress: Progress): void {
      ({ skipped } = progress);
      line.show(progress);
    },
    onFile(name: string): void {
      line.clear();
      console.log(folder.pathOf(name));
    },
  };
  const [first, encoding] = firstFile(format, job)?.still ?? [];
  await withGpu(
    (gpu) => runExport(format, job, { ...gpu, ...listeners, folder, resume, zlib: nodeZlib, signal: cancel.signal }),
    first,
    encoding,
  ).finally(() => line.clear());
  if (skipped > 0) console.error(`Skipped ${count(skipped, 'finished frame')}.`);
}
