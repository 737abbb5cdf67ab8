/** The rows of the Storms view. They are asked for a level at a time, and no level is long. */
import { assetKindNames, assetKindOf, type AssetKindName } from '../../schemas/kinds';
import { tallyOf, type Problem, type Tally } from '../../schemas/problem';
import type { AssetIndex } from '../../schemas/workspace/asset-index';

/** Some assets: those of a kind or the users of a file, and of these perhaps only a run. */
export interface Selection {
  of: { kind: AssetKindName } | { usersOf: string };
  run?: [start: number, end: number];
}

export type Row =
  | ({ type: 'assets'; count: number; first: string; last: string } & Selection & Tally)
  | ({ type: 'asset'; file: string; users: number; isUser: boolean } & Tally)
  | { type: 'problem'; problem: Problem };

const longestLevel = 200;

const { compare } = new Intl.Collator(undefined, { numeric: true });

/** Files of one name stay in order of path. */
function byName(files: string[]): string[] {
  return files
    .map((file) => ({ file, name: decodeURIComponent(file.slice(file.lastIndexOf('/') + 1)) }))
    .sort((a, b) => compare(a.name, b.name))
    .map(({ file }) => file);
}

export function rowsBelow(parent: Row | undefined, index: AssetIndex): Row[] {
  const tally = (files: string[]): Tally => tallyOf(files.flatMap((file) => index.problems.of(file)));
  const filesOf = (of: Selection['of']): string[] =>
    'kind' in of ? index.assets().filter((file) => assetKindOf(file) === of.kind) : index.usersOf(of.usersOf);
  const group = (selection: Selection, files: string[]): Row[] => {
    const [first, last] = [files[0], files.at(-1)];
    return first && last ? [{ type: 'assets', ...selection, count: files.length, first, last, ...tally(files) }] : [];
  };
  const whole = (of: Selection['of']): Row[] => group({ of }, filesOf(of));

  if (!parent) return assetKindNames.flatMap((kind) => whole({ kind }));
  if (parent.type === 'problem') return [];
  if (parent.type === 'asset') {
    const problems = index.problems.of(parent.file).map((problem): Row => ({ type: 'problem', problem }));
    return [...problems.slice(0, longestLevel), ...whole({ usersOf: parent.file })];
  }
  const { of, run } = parent;
  const files = byName(filesOf(of)).slice(...(run ?? [0]));
  if (files.length <= longestLevel) {
    const isUser = 'usersOf' in of;
    return files.map((file) => ({ type: 'asset', file, users: index.usersOf(file).length, isUser, ...tally([file]) }));
  }
  return Array.from({ length: Math.ceil(files.length / longestLevel) }, (_, page) => {
    const pageRun: [number, number] = [page * longestLevel, (page + 1) * longestLevel];
    return group({ of, run: pageRun }, files.slice(...pageRun));
  }).flat();
}
