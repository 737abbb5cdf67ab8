import type { ExtensionContext } from 'vscode';
import type { Previews } from '../preview/start';
import type { WorkspaceIndex } from '../workspace/start';

export const startEditors: (context: ExtensionContext, index: WorkspaceIndex, previews: Previews) => void = () => {};
