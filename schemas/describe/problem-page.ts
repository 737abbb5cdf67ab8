/** The page that explains every problem code. The extension ships it, and each code is the anchor of its entry. */
import { assetKinds } from '../kinds';
import { problemCodes, type ProblemCode, type Severity } from '../problem';
import { problemGuides } from './problem-guide';

const codes = Object.keys(problemCodes) as ProblemCode[];

const consequences: Record<Severity, string> = {
  error: '**Error: the asset is not drawn, nor is any that uses it.**',
  warning: '**Warning: the asset is drawn, but not as written.**',
};

function entry(code: ProblemCode): string[] {
  const { severity, summary } = problemCodes[code];
  const { advice, example, kind = 'preset' } = problemGuides[code];
  const shown = example === undefined ? [] : [`\`\`\`jsonc\n// a${assetKinds[kind].suffix}\n${example}\n\`\`\``];
  return [`## ${code}`, `${consequences[severity]} ${summary}`, ...shown, advice];
}

export function problemPage(): string {
  const linksTo = (severity: Severity): string =>
    codes
      .filter((code) => problemCodes[code].severity === severity)
      .map((code) => `[${code}](#${code})`)
      .join(' · ');
  const blocks = [
    '<!-- Generated from the definitions in schemas/ by `node scripts/generate.mjs`. -->',
    '# Problems',
    'Each problem in an asset has one of these codes, in the editor and from `stormwright validate`. Codes are stable, ' +
      'so scripts can filter on them.',
    `Errors: ${linksTo('error')}`,
    `Warnings: ${linksTo('warning')}`,
    ...codes.flatMap(entry),
  ];
  return `${blocks.join('\n\n')}\n`;
}
