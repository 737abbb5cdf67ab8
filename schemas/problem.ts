import type { Intent } from './edit/intent';
import { count } from './wording';

export type Severity = 'error' | 'warning';

/** Every kind of fault. Codes are stable, so that scripts can filter on them. */
export const problemCodes = {
  syntax: { severity: 'error', summary: 'The text is not JSON, even allowing for comments and trailing commas.' },
  encoding: { severity: 'error', summary: 'The file is not UTF-8 text.' },
  'merge-conflict': { severity: 'error', summary: 'The file holds the markers of an unresolved merge.' },
  'duplicate-key': { severity: 'error', summary: 'An object has the same key twice.' },
  'unknown-key': { severity: 'error', summary: 'The key does not exist at this place.' },
  'wrong-type': { severity: 'error', summary: 'The value is not of a form that its key takes.' },
  'not-finite': { severity: 'error', summary: 'The number is infinite, not a number, or too large to store.' },
  'unsupported-version': { severity: 'error', summary: 'The file is in a format version that cannot be read.' },
  'unreadable-file': { severity: 'error', summary: 'The file cannot be opened.' },
  'missing-reference': { severity: 'error', summary: 'The reference leads to no file or built-in asset.' },
  'wrong-kind': { severity: 'error', summary: 'The name of the file is not that of the kind of asset needed.' },
  'reference-case': { severity: 'error', summary: 'The reference and the file differ in letter case.' },
  'extends-cycle': { severity: 'error', summary: 'Following `extends` leads back to the same file.' },
  limit: { severity: 'error', summary: 'A file, or a list, path or chain of presets in it, is over a limit.' },
  'bad-image': { severity: 'error', summary: 'The image is not a PNG file, or is damaged.' },
  'material-compile': { severity: 'error', summary: 'A cloud material is not valid WGSL.' },
  'material-contract': { severity: 'error', summary: 'A cloud material does not keep to the contract.' },
  'material-loop': { severity: 'error', summary: 'The loops of a cloud material turn too often.' },
  'empty-stroke': { severity: 'error', summary: 'A stroke has no points.' },
  'duplicate-name': { severity: 'error', summary: 'Two storms share an id, or two cameras share a name.' },
  'too-many-clouds': { severity: 'error', summary: 'The placed and scattered clouds together are over the limit.' },
  'camera-target': { severity: 'error', summary: 'A camera looks at its own position.' },
  'unknown-storm': { severity: 'error', summary: 'A cue is for a storm that the scene does not have.' },
  'out-of-range': { severity: 'error', summary: 'The number, such as a latitude, has no meaning outside its range.' },
  'bad-date': { severity: 'error', summary: 'The date is not written as year-month-day, or there is no such day.' },
  'dusk-before-dawn': { severity: 'error', summary: '`dawn` and `dusk` leave no day, or no night.' },
  clamped: { severity: 'warning', summary: 'The value acts as another, because it is outside its range.' },
  'curve-order': { severity: 'warning', summary: 'The keys of a curve are not in order of x.' },
  'layers-cross': { severity: 'warning', summary: '`layerBottom` rises above `layerTop`, which leaves a gap.' },
  'ring-order': { severity: 'warning', summary: 'Ring ends are out of order or less than 0.01 apart.' },
  'last-ring-end': { severity: 'warning', summary: 'The last ring has an `end`, which has no effect.' },
  'empty-height-band': { severity: 'warning', summary: '`heightMin` is not below `heightMax`, so nothing turns.' },
  'idle-cue': { severity: 'warning', summary: 'A cue, or a value in it, has no effect.' },
  'invisible-storm': { severity: 'warning', summary: 'The preset leaves no cloud to draw.' },
  'value-order': { severity: 'warning', summary: 'Numbers that must ascend, such as `layerHeights`, do not.' },
  'no-flash': { severity: 'warning', summary: 'Lightning is enabled, and its `pulse` is 0 throughout.' },
  'empty-profile-key': { severity: 'warning', summary: 'A key of a profile has no density anywhere.' },
  'cannot-play': { severity: 'warning', summary: 'A profile has several keys or loops, and no duration.' },
  'unused-anvil-profile': { severity: 'warning', summary: 'The profile shapes an anvil that the preset removes.' },
  'cannot-tile': { severity: 'warning', summary: 'The `frequency` of a noise is not a whole number of cells.' },
  'too-fine': { severity: 'warning', summary: 'A noise has cells of less than two texels.' },
  'flat-noise': { severity: 'warning', summary: 'A preset names a 2D noise, and a storm needs a volume.' },
  'unused-key': { severity: 'warning', summary: 'The key has no effect, because of another.' },
  'untrusted-material': { severity: 'warning', summary: 'A cloud material does not run in Restricted Mode.' },
  'time-zone': { severity: 'warning', summary: '`utcOffsetHours` is far from the time zone of the longitude.' },
  'nothing-falls': { severity: 'warning', summary: 'There is rain or snow, and too little cloud for it to fall.' },
  'strikes-off-terrain': { severity: 'warning', summary: 'Lightning can strike beyond the edge of the height image.' },
} as const satisfies Record<string, { severity: Severity; summary: string }>;

export type ProblemCode = keyof typeof problemCodes;

/** A way to mend a problem: a value to write over its text, an edit to its file, or a file to create. */
export type Fix = { title: string } & ({ write: string | number | boolean } | { intent: Intent } | { create: string });

export interface Remedy {
  /** Best first. */
  fixes?: Fix[];
  /** What the number at fault acts as. */
  actsAs?: number;
}

/** Lines and columns count from 1, columns in UTF-16 code units. The end is just past the last character. */
export interface Problem extends Remedy {
  file: string;
  line: number;
  column: number;
  endLine: number;
  endColumn: number;
  severity: Severity;
  code: ProblemCode;
  message: string;
  /** The path of the override that is at fault. The problem then has no place in `file`, and points at its start. */
  override?: string;
}

export function isError(problem: Problem): boolean {
  return problem.severity === 'error';
}

const identities = new WeakMap<Problem, string>();

/** The same for one fault, whichever asset leads to it. */
export function identityOf(problem: Problem): string {
  const identity = identities.get(problem) ?? JSON.stringify(problem);
  identities.set(problem, identity);
  return identity;
}

const compare = (a: string, b: string): number => Number(a > b) - Number(a < b);

/** Each fault once, in order of file and then position. The order in which they were found has no bearing. */
export function inOrder(problems: Problem[]): Problem[] {
  return [...new Map(problems.map((problem) => [identityOf(problem), problem])).values()].sort(
    (a, b) =>
      compare(a.file, b.file) || a.line - b.line || a.column - b.column || compare(identityOf(a), identityOf(b)),
  );
}

export interface Tally {
  errors: number;
  warnings: number;
}
export interface Summary extends Tally {
  assets: number;
}

export function tallyOf(problems: Problem[]): Tally {
  const errors = problems.filter(isError).length;
  return { errors, warnings: problems.length - errors };
}

export function describeSummary({ assets, errors, warnings }: Summary): string {
  return `${count(assets, 'asset')} checked: ${count(errors, 'error')}, ${count(warnings, 'warning')}.`;
}
