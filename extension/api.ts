import type { Uri } from 'vscode';
import { Runtime } from '../engine/runtime/runtime';
import type { Stage } from '../engine/runtime/stage';
import type { Terrain } from '../engine/runtime/terrain';
import type { Preset } from '../schemas/preset';
import { loadPreset, loadScene } from './preview/load-now';
import type { PreviewStage } from './preview/preview-stage';
import type { Previews } from './preview/start';
import type { PreviewStatus } from './preview/storm-feed';
import type { WorkspaceIndex } from './workspace/start';

/** The runtime of an open preview. Its commands are cues at the playhead, and its events come as that plays on. */
export type PreviewRuntime = Stage & Pick<PreviewStage, 'isPlaying' | 'play' | 'pause' | 'seek' | 'clearCommands'>;

/** What `activate` returns to other extensions. */
export interface StormwrightApi {
  /** A runtime of the caller's own, which needs no preview and no GPU. Rejects with the asset's first error. */
  createRuntime(asset: Uri, terrain?: Terrain): Promise<Runtime>;
  /** For `applyPreset`: a preset's file, or `builtin:<name>`. Rejects with its first error. */
  loadPreset(source: Uri | string): Promise<Preset>;
  /** That of the preview of an asset, or else of the one that palette commands go to. Undefined if none is open. */
  previewRuntime(asset?: Uri): Promise<PreviewRuntime | undefined>;
  /** What each open preview shows. */
  previews(): PreviewStatus[];
  /** Has each open preview draw with other shaders: a `ShaderLibrary` as JSON. For work on Stormwright itself. */
  reloadShaders(json: string): void;
}

export function createApi({ previews }: { index: WorkspaceIndex; previews: Previews }): StormwrightApi {
  return {
    createRuntime: async (asset, terrain) => new Runtime(await loadScene(asset), terrain),
    loadPreset,
    async previewRuntime(asset) {
      const feed = previews.feedOf(asset);
      await feed?.whenRead();
      return feed?.stage;
    },
    previews: () => previews.statuses(),
    reloadShaders: (json) => previews.reloadShaders(json),
  };
}
