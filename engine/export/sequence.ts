/** Numbered frames: their names, their times and the files of each. */
import { parseNumber } from '../../schemas/typed';
import { quote } from '../../schemas/wording';
import type { ExportFile, ExportFormat, ExportJob, Frames } from './format';
import { numberOption, type ExportOption } from './options';
import { stateLog } from './state-log';

const longestSeconds = 1e7;
/** The last run of # in a file's name. */
const numberPlace = /#+(?=[^#]*$)/;

const frames: ExportOption<[first: number, last: number] | undefined> = {
  title: 'Frames',
  description: 'FIRST-LAST, such as 0-119. Frame k shows the time k / fps',
  default: '',
  parse(label, text) {
    if (text === '') return undefined;
    const [, firstText, lastText = firstText] = /^\s*(\d{1,7})(?:\s*[-–]\s*(\d{1,7}))?\s*$/.exec(text) ?? [];
    const [first, last] = [Number(firstText), Number(lastText)];
    if (first <= last) return [first, last];
    throw new Error(`${label} must be FIRST-LAST, such as 0-119, not ${quote(text)}.`);
  },
};

/** The options that say when. They belong to no one format. */
export const timeOptions = {
  time: numberOption({ title: 'Time', description: 'Seconds from the start', default: 0, range: [0, longestSeconds] }),
  frames,
  fps: numberOption({ title: 'Frame rate', description: 'Frames per second', default: 24, range: [0.001, 10_000] }),
};

export function framesOf([first, last]: [number, number], fps: number): Frames {
  parseNumber('The time of the last frame, in seconds,', String(last / fps), 0, longestSeconds);
  return { first, last, fps };
}

export function hasNumberPlace(name: string): boolean {
  return numberPlace.test(name);
}

/** What is written together: a frame of a sequence, or the whole of any other export. */
export interface Piece {
  files: ExportFile[];
  /** In a sequence, the last of the files and the mark in it that tells what the frame was made from. */
  log?: { name: string; source: string };
}

export function pieceCount({ timing }: ExportFormat, { frames }: ExportJob): number {
  return frames && timing === 'sequence' ? frames.last - frames.first + 1 : 1;
}

export function* piecesOf(format: ExportFormat, job: ExportJob): Generator<Piece> {
  if (!job.frames || format.timing !== 'sequence') return yield { files: format.files(job) };
  const { first, last, fps } = job.frames;
  const { source, fileOf } = stateLog(format, job);
  for (let frame = first; frame <= last; frame++) {
    const name = job.name.replace(numberPlace, (marks) => String(frame).padStart(marks.length, '0'));
    const own = { ...job, name, time: frame / fps };
    const log = fileOf(own, frame);
    yield { files: [...format.files(own), log], log: { name: log.name, source } };
  }
}
