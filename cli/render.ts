import path from 'node:path';
import { parseArgs } from 'node:util';
import { pictureFormats } from '../engine/export/picture-files';
import { quote } from '../schemas/wording';
import { CliError, exitCodes, oneOf, parseNumber, type Command } from './command';
import { withGpu } from './gpu';
import { pictureOptions, pictureRequest, pictureUsage } from './picture-options';
import { ensureFolder, writeWhole } from './write-whole';

/** The last run of # in a file's name. */
const frameNumberPattern = /#+(?=[^#/\\]*$)/;
const extensions = Object.keys(pictureFormats) as (keyof typeof pictureFormats)[];

interface Sequence {
  first: number;
  last: number;
  fps: number;
}

export const render: Command = {
  usage: `stormwright render ASSET --out FILE [--frames A-B [--fps N]] [OPTIONS]
  Draws a converged picture, or a sequence of them.
  --out      A .png, or an .exr of linear light. In a sequence, #### becomes the frame number
  --frames   The first and last frame. Frame k shows the time k / fps
  --fps      Frames per second (default: 24)
${pictureUsage}`,

  async run(args) {
    const { values, positionals } = parseArgs({
      args,
      allowPositionals: true,
      options: { ...pictureOptions, out: { type: 'string' }, frames: { type: 'string' }, fps: { type: 'string' } },
    });
    const { out } = values;
    if (out === undefined) throw new CliError('Name the file to write with --out.');
    const format = pictureFormats[oneOf('The extension of --out', path.extname(out).toLowerCase(), extensions)];
    const sequence = parseSequence(out, values);
    const request = await pictureRequest(positionals, values);
    ensureFolder(path.dirname(out));

    await withGpu(async ({ renderer, checked }) => {
      for (const { file, time } of sequence ? framesOf(sequence, out) : [{ file: out, time: request.time }]) {
        const pixels = await checked(() => renderer.renderStill(request.at(time), format.encoding));
        writeWhole(file, format.encode(pixels, request.width, request.height));
        console.log(file);
      }
    });
    return exitCodes.fine;
  },
};

function parseSequence(
  out: string,
  { frames, fps, time }: Partial<Record<'frames' | 'fps' | 'time', string>>,
): Sequence | undefined {
  if (frames === undefined) {
    if (fps !== undefined) throw new CliError('--fps needs --frames.');
    return undefined;
  }
  if (time !== undefined) throw new CliError('--time cannot go with --frames: frame k is at the time k / fps.');
  const [, firstText, lastText = firstText] = /^(\d{1,7})(?:-(\d{1,7}))?$/.exec(frames) ?? [];
  const [first, last] = [Number(firstText), Number(lastText)];
  if (!(first <= last)) throw new CliError(`--frames must be FIRST-LAST, such as 0-119, not ${quote(frames)}.`);
  if (!frameNumberPattern.test(out))
    throw new CliError('With --frames, --out needs a place for the number: storm.####.png');
  return { first, last, fps: parseNumber('--fps', fps ?? '24', 0.001, 10_000) };
}

function* framesOf({ first, last, fps }: Sequence, out: string): Generator<{ file: string; time: number }> {
  for (let frame = first; frame <= last; frame++) {
    console.error(`Frame ${frame} (${frame - first + 1} of ${last - first + 1})`);
    yield {
      file: out.replace(frameNumberPattern, (marks) => String(frame).padStart(marks.length, '0')),
      time: frame / fps,
    };
  }
}
