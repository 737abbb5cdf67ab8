import { TextDocument, type Range, type TextEdit } from 'vscode-json-languageservice';
import { EditError, stepsOf } from '../../schemas/edit/intent';
import { editsFor } from '../../schemas/edit/json-text';
import type { TextEdit as OffsetEdit } from '../../schemas/edit/text-edit';
import type { Fix, Problem } from '../../schemas/problem';
import { rangeOf, rangeOfProblem } from './asset-text';

export interface QuickFix {
  title: string;
  problem: Problem;
  isPreferred: boolean;
  edits: TextEdit[];
  /** A file to create. */
  create?: string;
}

/** Fixes are worked out whenever the cursor moves, and each step reads the text again. */
const mostProblems = 20;
const mostSteps = 40;

export function textEdits(document: TextDocument, edits: OffsetEdit[]): TextEdit[] {
  return edits.map(({ start, end, text }) => ({
    range: rangeOf(document, { offset: start, length: end - start }),
    newText: text,
  }));
}

/** The fixes for the problems that touch a range. */
export function fixesIn(document: TextDocument, range: Range, problems: Problem[]): QuickFix[] {
  const touches = (problem: Problem): boolean => {
    const { start, end } = rangeOfProblem(problem);
    return (
      document.offsetAt(start) <= document.offsetAt(range.end) &&
      document.offsetAt(range.start) <= document.offsetAt(end)
    );
  };
  return problems
    .filter(touches)
    .slice(0, mostProblems)
    .flatMap((problem) =>
      (problem.fixes ?? []).flatMap((fix, rank) => {
        const edits = editsOf(fix, problem, document);
        const create = 'create' in fix ? fix.create : undefined;
        return edits ? { title: fix.title, problem, isPreferred: rank === 0, edits, create } : [];
      }),
    );
}

function editsOf(fix: Fix, problem: Problem, document: TextDocument): TextEdit[] | undefined {
  if ('create' in fix) return [];
  if ('write' in fix) return [{ range: rangeOfProblem(problem), newText: JSON.stringify(fix.write) }];
  if (stepsOf(fix.intent).length > mostSteps) return undefined;
  try {
    return textEdits(document, editsFor(document.getText(), fix.intent));
  } catch (error) {
    if (error instanceof EditError) return undefined;
    throw error;
  }
}
