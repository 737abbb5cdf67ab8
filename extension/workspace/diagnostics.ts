import { Diagnostic, DiagnosticSeverity, Range, Uri, commands, type Disposable } from 'vscode';
import { isError, type Problem } from '../../schemas/problem';

const explainCommand = 'stormwright.explainProblem';

export function rangeOf({ line, column, endLine, endColumn }: Problem): Range {
  return new Range(line - 1, column - 1, endLine - 1, endColumn - 1);
}

export function toDiagnostic(problem: Problem): Diagnostic {
  const { code, message } = problem;
  const severity = isError(problem) ? DiagnosticSeverity.Error : DiagnosticSeverity.Warning;
  const target = Uri.from({ scheme: 'command', path: explainCommand, query: JSON.stringify([code]) });
  return Object.assign(new Diagnostic(rangeOf(problem), message, severity), {
    source: 'Stormwright',
    code: { value: code, target },
  });
}

/** A code links to a command, since a link to the page itself would open its Markdown as text. */
export function registerExplanations(extensionUri: Uri): Disposable {
  const page = Uri.joinPath(extensionUri, 'docs', 'problems.md');
  return commands.registerCommand(explainCommand, (code: string) =>
    commands.executeCommand('markdown.showPreviewToSide', page.with({ fragment: code })).then(
      undefined,
      // The built-in Markdown extension can be switched off.
      () => commands.executeCommand('vscode.open', page),
    ),
  );
}
