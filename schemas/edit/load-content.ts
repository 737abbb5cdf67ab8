/** From a file to what its visual editor shows. */
import type { EditorContent, EditorProblem, Lock, VisualKind } from '../editor-protocol';
import { fieldAt, type GroupField } from '../field';
import { assetKinds } from '../kinds';
import { loadAsset, type FileReader } from '../load';
import { withoutByteOrderMark } from '../load/source';
import { isError, type Problem, type ProblemCode } from '../problem';
import type { Path, Step } from './intent';
import { editedText, JsonText } from './json-text';
import { withText, writtenLineage, type WrittenFile } from './lineage';
import { pathsAt, sketchOf } from './sketch';

export interface LoadedContent {
  /** Absent exactly when there is a lock. */
  content?: EditorContent;
  lock?: Lock;
  problems: EditorProblem[];
  dependencies: string[];
}

const mostProblems = 200;
/** After these the text cannot be trusted to say which value is which. */
const unreadable: ProblemCode[] = ['syntax', 'encoding', 'merge-conflict', 'duplicate-key', 'unknown-key', 'limit'];

export async function loadContent(
  kind: VisualKind,
  file: string,
  files: FileReader,
  nameOf: (file: string) => string,
): Promise<LoadedContent> {
  const loaded = await loadAsset(file, files, { kind });
  const { dependencies } = loaded;
  const errors = loaded.problems.filter(isError);
  const problems: EditorProblem[] = [...errors, ...loaded.problems.filter((problem) => !isError(problem))]
    .slice(0, mostProblems)
    .map((problem) => ({ ...problem, fileName: nameOf(problem.file) }));
  const locked = (lock: Lock): LoadedContent => ({ lock, problems, dependencies });
  if (errors.some((error) => error.code === 'unsupported-version' && error.file === file))
    return locked('newer-version');
  if (errors.some((error) => error.file !== file || unreadable.includes(error.code))) return locked('broken');

  const text = await files.readText(file);
  let value = loaded.settled;
  let sound = files;
  if (value === undefined) {
    // A control can mend a faulty value by writing another. Until then the file is shown as if it were left out.
    const mended = withoutValues(text, assetKinds[kind].root, errors);
    if (mended === undefined) return locked('broken');
    sound = withText(files, file, mended);
    value = (await loadAsset(file, sound, { kind })).settled;
    if (value === undefined) return locked('broken');
  }

  const [own, ...ancestors] = await writtenLineage(kind, file, sound);
  for (const holder of [{ file, text }, ...ancestors]) locate(problems, holder);
  const content = {
    written: own?.text === text ? own.written : sketchOf(text),
    ancestors: ancestors.map((ancestor) => ({ name: nameOf(ancestor.file), written: ancestor.written })),
    value,
  };
  return { content, problems, dependencies };
}

/** Undefined unless each problem lies in a value that has a control of its own. */
function withoutValues(text: string, root: GroupField, problems: Problem[]): string | undefined {
  // NaN is reported as a faulty number, but is not JSON at all.
  if (!isSoundJson(text)) return undefined;
  const removals: Step[] = [];
  for (const path of pathsOf(text, problems)) {
    const typeAt = (depth: number): string | undefined => fieldAt(root, path.slice(0, depth + 1))?.type;
    const depth = path.findIndex((_, index) => typeAt(index) !== 'group' && typeAt(index) !== 'list');
    if (depth < 0 || typeAt(depth) === 'strokes' || path[0] === 'version') return undefined;
    removals.push({ op: 'remove', path: path.slice(0, depth + 1) });
  }
  return editedText(text, removals);
}

function isSoundJson(text: string): boolean {
  try {
    return Boolean(JsonText.parse(text));
  } catch {
    return false;
  }
}

function locate(problems: EditorProblem[], { file, text }: Omit<WrittenFile, 'written'>): void {
  const own = problems.filter((problem) => problem.file === file);
  if (own.length === 0) return;
  const paths = pathsOf(text, own);
  own.forEach((problem, index) => (problem.path = paths[index]));
}

function pathsOf(text: string, problems: Problem[]): Path[] {
  const plain = withoutByteOrderMark(text);
  const starts = [0, ...Array.from(plain.matchAll(/\r\n?|\n/g), (end) => end.index + end[0].length)];
  return pathsAt(
    plain,
    problems.map(({ line, column }) => (starts[line - 1] ?? 0) + column - 1),
  );
}
