import type { ExtensionContext } from 'vscode';
import type { PreviewStatus } from './preview/preview';
import { PreviewManager } from './preview/preview-manager';

/** What `activate` returns to other extensions. */
export interface StormwrightApi {
  /** What each open preview shows. */
  previews(): PreviewStatus[];
  /** Has each open preview draw with other shaders: a `ShaderLibrary` as JSON. For work on Stormwright itself. */
  reloadShaders(json: string): void;
}

export function activate(context: ExtensionContext): StormwrightApi {
  const manager = new PreviewManager(context.extensionUri);
  context.subscriptions.push(manager);
  return { previews: () => manager.statuses(), reloadShaders: (json) => manager.reloadShaders(json) };
}
