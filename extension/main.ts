import type { ExtensionContext } from 'vscode';
import { createApi, type StormwrightApi } from './api';
import { startEditors } from './editors/start';
import { startExports } from './export/start';
import { startPreviews } from './preview/start';
import { startWorkspace } from './workspace/start';

export function activate(context: ExtensionContext): StormwrightApi {
  const index = startWorkspace(context);
  const previews = startPreviews(context, index);
  startEditors(context, index, previews);
  startExports(context, previews);
  return createApi({ index, previews });
}
