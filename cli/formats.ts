/** The forms in which `validate` prints problems. */
import path from 'node:path';
import { pathToFileURL } from 'node:url';
import { version } from '../package.json';
import { problemGuides } from '../schemas/describe/problem-guide';
import { problemCodes, type Problem, type ProblemCode } from '../schemas/problem';
import { displayPath } from './files';
import { formatText } from './format-text';

export const formats = { text: formatText, json: formatJson, sarif: formatSarif, github: formatGithub };
export const formatNames = Object.keys(formats) as (keyof typeof formats)[];

function jsonDocument(value: unknown): string {
  return `${JSON.stringify(value, undefined, 2)}\n`;
}

function formatJson(problems: Problem[]): string {
  return jsonDocument(
    problems.map(({ file, line, column, severity, code, message }) => ({
      file: displayPath(file),
      line,
      column,
      severity,
      code,
      message,
    })),
  );
}

function formatSarif(problems: Problem[]): string {
  const rules = Object.entries(problemCodes).map(([id, { severity, summary }]) => ({
    id,
    shortDescription: { text: summary },
    help: { text: problemGuides[id as ProblemCode].advice, markdown: problemGuides[id as ProblemCode].advice },
    defaultConfiguration: { level: severity },
  }));
  const results = problems.map(({ file, line, column, endLine, endColumn, severity, code, message }) => ({
    ruleId: code,
    level: severity,
    message: { text: message },
    locations: [
      {
        physicalLocation: {
          artifactLocation: { uri: uriOf(file) },
          region: { startLine: line, startColumn: column, endLine, endColumn },
        },
      },
    ],
  }));
  return jsonDocument({
    $schema: 'https://json.schemastore.org/sarif-2.1.0.json',
    version: '2.1.0',
    runs: [{ tool: { driver: { name: 'stormwright', version, rules } }, columnKind: 'utf16CodeUnits', results }],
  });
}

/** Relative, unless the file is on another Windows drive. */
function uriOf(file: string): string {
  const shown = displayPath(file);
  return path.isAbsolute(shown) ? pathToFileURL(file).href : shown.split('/').map(encodeURIComponent).join('/');
}

/** Workflow commands, which GitHub Actions turns into annotations. */
function formatGithub(problems: Problem[]): string {
  const escapeMessage = (text: string): string => text.replace(/[%\r\n]/g, encodeURIComponent);
  const escapeProperty = (text: string): string => text.replace(/[%\r\n:,]/g, encodeURIComponent);
  return problems
    .map(({ file, line, column, endLine, endColumn, severity, code, message }) => {
      // An annotation can have columns only if it stays on one line.
      const columns = endLine === line ? `,col=${column},endColumn=${endColumn}` : '';
      const place = `file=${escapeProperty(displayPath(file))},line=${line},endLine=${endLine}${columns}`;
      return `::${severity} ${place},title=${code}::${escapeMessage(message)}\n`;
    })
    .join('');
}
