import { problemCodes, type Problem, type ProblemCode, type Remedy } from '../problem';
import { Lines } from './lines';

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

export type Report = (code: ProblemCode, site: Site, message: string, remedy?: Remedy) => void;

export function withoutByteOrderMark(text: string): string {
  return text.replace(/^\uFEFF/, '');
}

export function startOf(source: Source): Site {
  return { source, offset: 0, length: 0 };
}

const linesOf = new WeakMap<Source, Lines>();

export function problemAt(
  code: ProblemCode,
  { source, offset, length }: Site,
  message: string,
  remedy?: Remedy,
): Problem {
  const lines = linesOf.get(source) ?? new Lines(source.text);
  linesOf.set(source, lines);
  const [line, column] = lines.positionOf(offset);
  const [endLine, endColumn] = lines.positionOf(offset + length);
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
    ...remedy,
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
