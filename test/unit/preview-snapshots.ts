import type { PreviewSnapshot } from '../../schemas/protocol';
import { sceneFields, type Scene } from '../../schemas/scene';

let revision = 0;

/** What the host sends when an asset has loaded anew, as the default scene with `changes`. */
export function snapshotOf(changes: Partial<Scene> = {}, name = 'a.storm-scene.json'): PreviewSnapshot {
  const asset = { uri: `file:///${name}`, name };
  return {
    asset,
    loaded: {
      asset,
      scene: { ...sceneFields.default, ...changes },
      cueCounts: { file: changes.cues?.length ?? 0, hand: 0 },
      heldStorms: [],
      weatherNames: [],
      revision: ++revision,
    },
    problems: [],
    pinned: false,
    visible: true,
    settings: { quality: 'auto', maxFps: 60 },
  };
}
