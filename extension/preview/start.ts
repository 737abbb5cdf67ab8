import type { ExtensionContext } from 'vscode';
import type { WorkspaceIndex } from '../workspace/start';
import { PreviewManager } from './preview-manager';

export type Previews = PreviewManager;

export const startPreviews: (context: ExtensionContext, index: WorkspaceIndex) => Previews = (context) => {
  const manager = new PreviewManager(context.extensionUri);
  context.subscriptions.push(manager);
  return manager;
};
