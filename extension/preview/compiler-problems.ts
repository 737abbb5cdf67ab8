import { Disposable, Uri, languages, workspace } from 'vscode';
import { inOrder, type Problem } from '../../schemas/problem';
import { reloadsOnType } from '../settings';
import { toDiagnostic } from '../workspace/diagnostics';

/**
 * Shows in Problems what the GPU has found in materials, once however many views have found it. A view is
 * sent only a material in which the index finds nothing, so the two never report the same fault.
 */
export class CompilerProblems {
  private readonly diagnostics = languages.createDiagnosticCollection('stormwright-compiler');
  private readonly byView = new Map<object, Problem[]>();
  private readonly edits = workspace.onDidChangeTextDocument(({ document }) => {
    if ([...this.byView.values()].some(([first]) => first?.file === document.uri.toString())) this.show();
  });

  /** Those of one material. */
  set(view: object, problems: Problem[]): void {
    const had = this.byView.delete(view);
    if (problems.length > 0) this.byView.set(view, problems);
    if (had || problems.length > 0) this.show();
  }

  dispose(): void {
    Disposable.from(this.diagnostics, this.edits).dispose();
  }

  private show(): void {
    const problems = inOrder([...this.byView.values()].flat());
    this.diagnostics.clear();
    for (const file of new Set(problems.map((problem) => problem.file))) {
      if (isAhead(file)) continue;
      this.diagnostics.set(Uri.parse(file), problems.filter((problem) => problem.file === file).map(toDiagnostic));
    }
  }
}

/** Whether the editor has other text than was compiled, in which the lines may have moved or the fault gone. */
function isAhead(file: string): boolean {
  return !reloadsOnType() && workspace.textDocuments.some(({ uri, isDirty }) => isDirty && uri.toString() === file);
}
