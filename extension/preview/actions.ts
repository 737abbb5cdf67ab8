/** What a preview asks the editor to do for it. */
import { Range, Uri, ViewColumn, window, workspace, TabInputText, commands } from 'vscode';
import type { Problem } from '../../schemas/problem';
import { asMessage } from '../editors/messages';
import { fileNameOf, folderOf } from '../uris';

/** Selects a problem's text: in the group that already has its file, or else in one that does not hide the preview. */
export async function revealProblem(problem: Problem, previewColumn: ViewColumn | undefined): Promise<void> {
  const groups = window.tabGroups.all.filter(({ viewColumn }) => viewColumn !== previewColumn);
  const holder = groups.find(({ tabs }) =>
    tabs.some(({ input }) => input instanceof TabInputText && input.uri.toString() === problem.file),
  );
  await window.showTextDocument(Uri.parse(problem.file), {
    viewColumn: (holder ?? groups[0])?.viewColumn ?? ViewColumn.Beside,
    selection: new Range(problem.line - 1, problem.column - 1, problem.endLine - 1, problem.endColumn - 1),
  });
}

export async function saveScreenshot(png: ArrayBuffer, asset: Uri): Promise<void> {
  const file = await window.showSaveDialog({
    title: 'Save Screenshot',
    defaultUri: Uri.joinPath(folderOf(asset), fileNameOf(asset).replace(/\.[^.]+\.json$/i, '.png')),
    filters: { 'PNG image': ['png'] },
  });
  if (!file) return;
  await workspace.fs.writeFile(file, new Uint8Array(png));
  if (await window.showInformationMessage(`Saved ${asMessage(fileNameOf(file))}.`, 'Open')) {
    await commands.executeCommand('vscode.open', file);
  }
}
