/** From a file to what its visual editor shows. */
import type { EditorContent, EditorProblem, Lock, VisualKind } from '../editor-protocol';
import { fieldAt } from '../field';
import { assetKinds } from '../kinds';
import { loadAsset, type FileReader } from '../load';
import { withoutByteOrderMark } from '../load/source';
import { isError, type Problem, type ProblemCode } from '../problem';
import { wholeOf } from './inheritance';
import type { Path } from './intent';
import { editedText } from './json-text';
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
/** Errors in one value, which its control can put right by writing another. */
const repairable: ProblemCode[] = ['wrong-type', 'missing-reference', 'wrong-kind', 'reference-case', 'extends-cycle'];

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
  if (!errors.every((error) => error.file === file && repairable.includes(error.code))) return locked('broken');

  const text = await files.readText(file);
  let { value } = loaded;
  let sound = files;
  if (errors.length > 0) {
    // The rest of the file is shown as if the faulty values were left out.
    const { root } = assetKinds[kind];
    const paths = pathsOf(text, errors).map((path) => wholeOf(root, path));
    const hasControl = (path: Path): boolean =>
      !['group', 'list', 'strokes'].includes(fieldAt(root, path)?.type ?? 'group') && path[0] !== 'version';
    if (!paths.every(hasControl)) return locked('broken');
    sound = withText(
      files,
      file,
      editedText(
        text,
        paths.map((path) => ({ op: 'remove', path })),
      ),
    );
    ({ value } = await loadAsset(file, sound, { kind }));
    if (value === undefined) return locked('broken');
  }

  const [own, ...ancestors] = await writtenLineage(file, sound);
  for (const holder of [{ file, text }, ...ancestors]) locate(problems, holder);
  const content = {
    written: own?.text === text ? own.written : sketchOf(text),
    ancestors: ancestors.map((ancestor) => ({ name: nameOf(ancestor.file), written: ancestor.written })),
    value,
  };
  return { content, problems, dependencies };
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
