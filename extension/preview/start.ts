import type { ExtensionContext } from 'vscode';
import type { WorkspaceIndex } from '../workspace/start';
import { LiveEdits } from './live-edits';
import { PreviewManager } from './preview-manager';
import { registerRuntimeCommands } from './runtime-commands';

export type Previews = PreviewManager;

export function startPreviews(context: ExtensionContext, index: WorkspaceIndex): Previews {
  const manager = new PreviewManager(context.extensionUri, { index, edits: new LiveEdits() });
  context.subscriptions.push(manager, ...registerRuntimeCommands(manager, index));
  return manager;
}
