import { readFileSync } from 'node:fs';
import { withoutByteOrderMark } from '../schemas/load/source';
import type { Problem } from '../schemas/problem';
import { displayPath } from './files';

const excerptWidth = 100;

/** Problems in the form that compilers use, each with the line that it is on. They must be sorted by file. */
export function formatText(problems: Problem[]): string {
  let current: { file: string; lineAt: (line: number) => string } | undefined;
  return problems
    .map((problem) => {
      const { file, line, column, severity, code, message, override } = problem;
      const heading = (place: string): string => `${printable(`${place}: ${severity}: ${message} [${code}]`)}\n`;
      if (override !== undefined) return heading(`--set ${override}`);
      const place = `${displayPath(file)}:${line}:${column}`;
      const isWholeFile = problem.endLine === 1 && problem.endColumn === 1;
      if (isWholeFile) return heading(place);
      if (current?.file !== file) current = { file, lineAt: linesOf(file) };
      // Joining copies the excerpt, which as a slice would keep its whole file in memory.
      return [heading(place), excerpt(problem, current.lineAt(line))].join('');
    })
    .join('');
}

/** Gives the text of a line by its number, which must never go down. */
function linesOf(file: string): (line: number) => string {
  const text = withoutByteOrderMark(readFileSync(file, 'utf8'));
  const lineBreak = /\r\n?|\n/g;
  let last = { line: 0, text: '' };
  return (line) => {
    if (line === last.line) return last.text;
    for (let skipped = last.line + 1; skipped < line; skipped++) lineBreak.test(text);
    last = { line, text: text.slice(lineBreak.lastIndex, lineBreak.exec(text)?.index).trimEnd() };
    return last.text;
  };
}

function excerpt({ line, column, endLine, endColumn }: Problem, text: string): string {
  const start = text.length > excerptWidth ? Math.max(0, column - 1 - excerptWidth / 2) : 0;
  const shown = printable(text.slice(start, start + excerptWidth));
  const indent = column - 1 - start;
  const end = endLine === line ? Math.min(endColumn - 1 - start, shown.length) : shown.length;
  const marks = ' '.repeat(indent) + '^'.repeat(Math.max(1, end - indent));
  return `  ${line} | ${shown}\n  ${' '.repeat(`${line}`.length)} | ${marks}\n`;
}

/** Control characters in a file or its name must not reach the terminal. */
function printable(text: string): string {
  return text.replace(/\p{Cc}/gu, ' ');
}
