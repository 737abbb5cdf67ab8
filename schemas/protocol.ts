/** Every message between the extension host and a preview's webview. */
import type { QualityName } from './preview-options';
import type { Problem } from './problem';
import type { Scene } from './scene';

export type QualityChoice = QualityName | 'auto';

export interface PreviewSettings {
  quality: QualityChoice;
  maxFps: number;
}

export interface AssetName {
  uri: string;
  /** The file's name, without its folder. */
  name: string;
}

/** The last asset that loaded without an error. It stays on screen while a later one is broken. */
export interface LoadedScene {
  asset: AssetName;
  scene: Scene;
  /** Changes exactly when `asset` or `scene` does. */
  revision: number;
}

/** Everything that the host knows. It is always sent whole, so a dropped message is made good by the next. */
export interface PreviewSnapshot {
  asset: AssetName;
  loaded?: LoadedScene;
  /** Those of `asset` and of the files it refers to, errors first. */
  problems: (Problem & { fileName: string })[];
  pinned: boolean;
  visible: boolean;
  settings: PreviewSettings;
}

/** The part of a webview's stored state that the host reads, to restore a preview after the window reloads. */
export interface PreviewTarget {
  uri: string;
  pinned: boolean;
}

export interface DrawnScene {
  revision: number;
  /** When the first frame of that revision was submitted, in milliseconds since 1970. */
  submittedAt: number;
}

export type HostMessage =
  | { type: 'snapshot'; snapshot: PreviewSnapshot }
  /** A `ShaderLibrary` as JSON, rebuilt by `npm run watch`. */
  | { type: 'shaders'; json: string }
  | { type: 'pong' };

export type PreviewMessage =
  | { type: 'ready' }
  | { type: 'ping' }
  | { type: 'pin'; pinned: boolean }
  | { type: 'revealProblem'; problem: Problem }
  | { type: 'saveScreenshot'; png: ArrayBuffer }
  | { type: 'drawn'; drawn: DrawnScene };
