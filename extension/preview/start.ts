import type { ExtensionContext } from 'vscode';
import type { WorkspaceIndex } from '../workspace/start';
import { CompilerProblems } from './compiler-problems';
import { LiveEdits } from './live-edits';
import { PreviewManager } from './preview-manager';
import { registerRuntimeCommands } from './runtime-commands';

export type Previews = PreviewManager;

export function startPreviews(context: ExtensionContext, index: WorkspaceIndex): Previews {
  const compilerProblems = new CompilerProblems();
  const manager = new PreviewManager(context.extensionUri, { index, edits: new LiveEdits(), compilerProblems });
  context.subscriptions.push(manager, compilerProblems, ...registerRuntimeCommands(manager, index));
  return manager;
}
