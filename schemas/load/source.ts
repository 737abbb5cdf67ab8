import { problemCodes, type Problem, type ProblemCode } from '../problem';
import { lastAtOrBefore } from '../search';

/** Text that values were read from: a file, or an override, which has a path in place of text. */
export interface Source {
  file: string;
  text: string;
  override?: string;
}

export interface Site {
  source: Source;
  offset: number;
  length: number;
}

export type Report = (code: ProblemCode, site: Site, message: string) => void;

export function withoutByteOrderMark(text: string): string {
  return text.replace(/^\uFEFF/, '');
}

export function startOf(source: Source): Site {
  return { source, offset: 0, length: 0 };
}

export function problemAt(code: ProblemCode, { source, offset, length }: Site, message: string): Problem {
  const [line, column] = positionOf(source, offset);
  const [endLine, endColumn] = positionOf(source, offset + length);
  const { file, override } = source;
  const { severity } = problemCodes[code];
  return {
    file,
    line,
    column,
    endLine,
    endColumn,
    severity,
    code,
    message,
    ...(override !== undefined && { override }),
  };
}

/** Thrown where reading on would add nothing, such as at a syntax error. */
export class Refusal extends Error {
  readonly problem: Problem;

  constructor(code: ProblemCode, site: Site, message: string) {
    super(message);
    this.problem = problemAt(code, site, message);
  }
}

/** The offset at which each line begins. */
export function lineStartsOf(text: string): number[] {
  const starts = [0];
  const lineBreak = /\r\n|\r|\n/g;
  while (lineBreak.test(text)) starts.push(lineBreak.lastIndex);
  return starts;
}

const lineStarts = new WeakMap<Source, number[]>();

function positionOf(source: Source, offset: number): [line: number, column: number] {
  const starts = lineStarts.get(source) ?? lineStartsOf(source.text);
  lineStarts.set(source, starts);
  const index = lastAtOrBefore(starts, offset, (start) => start);
  return [index + 1, offset - (starts[index] ?? 0) + 1];
}
