import type { PreviewStatus } from './preview/preview';
import type { Previews } from './preview/start';
import type { WorkspaceIndex } from './workspace/start';

/** What `activate` returns to other extensions. */
export interface StormwrightApi {
  /** What each open preview shows. */
  previews(): PreviewStatus[];
  /** Has each open preview draw with other shaders: a `ShaderLibrary` as JSON. For work on Stormwright itself. */
  reloadShaders(json: string): void;
}

export function createApi({ previews }: { index: WorkspaceIndex; previews: Previews }): StormwrightApi {
  return { previews: () => previews.statuses(), reloadShaders: (json) => previews.reloadShaders(json) };
}
