/** Numbered frames: their names, their times and the files of each. */
import { parseNumber } from '../../schemas/typed';
import { quote } from '../../schemas/wording';
import { splitName, type ExportFile, type ExportFormat, type ExportJob, type Frames } from './format';
import { numberOption, type ExportOption, type OptionTable } from './options';
import { stateLog } from './state-log';

const longestSeconds = 1e7;
const lastFrame = 9_999_999;
/** The last run of # in a file's name. */
const numberPlace = /#+(?=[^#]*$)/;

const frames: ExportOption<[first: number, last: number] | undefined> = {
  title: 'Frames',
  description: 'FIRST-LAST, such as 0-119. Frame k shows the time k / fps',
  default: '',
  parse(label, text) {
    if (text === '') return undefined;
    const [, firstText, lastText = firstText] = /^\s*(\d+)(?:\s*[-–]\s*(\d+))?\s*$/.exec(text) ?? [];
    const [first, last] = [Number(firstText), Number(lastText)];
    if (last > lastFrame) throw new Error(`${label} can go no further than frame ${lastFrame}.`);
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

export function timeOptionsFor(timing: ExportFormat['timing']): OptionTable {
  return { none: {}, moment: { time: timeOptions.time }, sequence: timeOptions }[timing];
}

export function framesOf([first, last]: [number, number], fps: number): Frames {
  parseNumber('The time of the last frame, in seconds,', String(last / fps), 0, longestSeconds);
  return { first, last, fps };
}

export function hasNumberPlace(name: string): boolean {
  return numberPlace.test(name);
}

export function withNumberPlace(name: string): string {
  const [stem] = splitName(name);
  return `${stem}.####${name.slice(stem.length)}`;
}

export function stemOfAsset(fileName: string): string {
  return fileName.replace(/\.storm[^.]*\.json$/i, '');
}

/** What is written together: a frame of a sequence, or the whole of any other export. */
export interface Piece {
  files: ExportFile[];
  /** In a sequence, the last of the files and the mark in it that tells what the frame was made from. */
  log?: { name: string; source: string };
}

export function pieceCount({ frames }: ExportJob): number {
  return frames ? frames.last - frames.first + 1 : 1;
}

export function* piecesOf(format: ExportFormat, job: ExportJob): Generator<Piece> {
  if (!job.frames) return yield { files: format.files(job) };
  const { first, last, fps } = job.frames;
  const { source, fileOf } = stateLog(format, job);
  for (let frame = first; frame <= last; frame++) {
    const own = frameJob(job, frame, fps);
    const log = fileOf(own, frame);
    yield { files: [...format.files(own), log], log: { name: log.name, source } };
  }
}

/** Throws what the format has against the job. It needs no GPU. */
export function firstFile(format: ExportFormat, job: ExportJob): ExportFile | undefined {
  const [piece] = piecesOf(format, job);
  return piece?.files[0];
}

function frameJob(job: ExportJob, frame: number, fps: number): ExportJob {
  const name = job.name.replace(numberPlace, (marks) => String(frame).padStart(marks.length, '0'));
  return { ...job, name, time: frame / fps };
}

/**
 * Those of a folder's names that the job would write, logs apart. Letter case is ignored, as some file systems do. The
 * work grows with the folder, and not with the frames.
 */
export function namesTaken(format: ExportFormat, job: ExportJob, names: string[]): string[] {
  const { frames } = job;
  const namesOf = (own: ExportJob): string[] => format.files(own).map(({ name }) => name.toLowerCase());
  if (!frames) {
    const written = namesOf(job);
    return names.filter((name) => written.includes(name.toLowerCase()));
  }
  const start = job.name.search(numberPlace);
  // Digits may follow the number in the name that was given.
  const after = /#(\d*)[^#]*$/.exec(job.name)?.[1]?.length ?? 0;
  return names.filter((name) => {
    const digits = /^\d*/.exec(name.slice(start))?.[0] ?? '';
    const frame = Number(digits.slice(0, digits.length - after));
    if (!digits || frame < frames.first || frame > frames.last) return false;
    return namesOf(frameJob(job, frame, frames.fps)).includes(name.toLowerCase());
  });
}
