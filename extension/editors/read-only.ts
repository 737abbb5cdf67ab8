import { FilePermission, languages, RelativePattern, workspace, type FileStat, type TextDocument } from 'vscode';

export const readOnlySettings = ['files.readonlyInclude', 'files.readonlyExclude'] as const;

/** Each is a round trip to the window, which an edit should not wait for. */
const stats = new WeakMap<TextDocument, Promise<FileStat | undefined>>();

/** VS Code lets an extension edit a document that it shows as read-only, and does not say which those are. */
export async function isReadOnly(document: TextDocument): Promise<boolean> {
  const { uri } = document;
  if (document.isUntitled) return false;
  if (!workspace.fs.isWritableFileSystem(uri.scheme)) return true;
  const [isIncluded, isExcluded] = readOnlySettings.map((setting) => matchesSetting(document, setting));
  if (isIncluded) return !isExcluded;
  // A deleted file can still be edited, and saved again.
  const stat = stats.get(document) ?? Promise.resolve(workspace.fs.stat(uri)).catch(() => undefined);
  stats.set(document, stat);
  return (await stat)?.permissions === FilePermission.Readonly;
}

function matchesSetting(document: TextDocument, setting: string): boolean {
  const folder = workspace.getWorkspaceFolder(document.uri);
  const globs = workspace.getConfiguration(undefined, document).get<Record<string, boolean>>(setting) ?? {};
  const patterns = Object.keys(globs)
    .filter((glob) => globs[glob])
    .flatMap((glob) => (folder ? [glob, new RelativePattern(folder, glob)] : [glob]));
  return patterns.some((pattern) => languages.match({ pattern }, document) > 0);
}
