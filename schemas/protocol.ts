/** Every message between the extension host and a preview's webview. */
import type { ActionCue, Cue } from './cues';
import type { MaterialFault } from './material/material';
import type { Patch } from './patch';
import type { QualityName, ViewName } from './preview-options';
import type { Problem } from './problem';
import type { Scene, SceneCamera } from './scene';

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
  /** With any gesture that is under way in a visual editor. */
  scene: Scene;
  /** The scene's cues are the file's, then those given by hand, then any that hold a profile for its editor. */
  cueCounts: { file: number; hand: number };
  /** The ids of the storms whose profile follows the playhead of a profile editor. */
  heldStorms: string[];
  /** The file or built-in name of each of the scene's weathers. */
  weatherNames: string[];
  /** For a profile or flow map: what it is shown on, as words. */
  shownOn?: string;
  /** Changes exactly when anything else here does. */
  revision: number;
}

/** What the host asks of the webview, which keeps the time. Each is carried out once. */
export interface ClockOrder {
  id: string;
  time?: number;
  isPlaying?: boolean;
  /** The user has asked for lightning, so it may flash even if reduced motion is preferred. */
  showsFlashes?: boolean;
}

export interface ClockReport {
  time: number;
  /** Whether the time was set, and not played to. */
  isJump: boolean;
  isPlaying: boolean;
  /** The id of the last order that was carried out. */
  order?: string;
}

/** Everything that the host knows. */
export interface PreviewSnapshot {
  asset: AssetName;
  loaded?: LoadedScene;
  /** Those of `asset` and of the files it refers to, errors first. */
  problems: (Problem & { fileName: string })[];
  pinned: boolean;
  visible: boolean;
  settings: PreviewSettings;
  order?: ClockOrder;
}

/** The part of a webview's stored state that the host reads, to restore a preview after the window reloads. */
export interface PreviewTarget {
  uri: string;
  pinned: boolean;
  handCues?: ActionCue[];
}

export interface DrawnScene {
  revision: number;
  /** When the first frame of that revision was submitted, in milliseconds since 1970. */
  submittedAt: number;
}

/** How a preview is looking at its scene, which an export starts from. */
export interface PreviewShot {
  camera: Pick<SceneCamera, 'position' | 'target' | 'fovDegrees'>;
  /** If that is one of the scene's. */
  cameraName?: string;
  time: number;
  /** If the time of day is held. */
  hour?: number;
  view: ViewName;
}

export type HostMessage =
  | { type: 'snapshot'; serial: number; snapshot: PreviewSnapshot }
  /** From the snapshot numbered `base`. A webview that has another has missed a message, and says `ready` again. */
  | { type: 'patch'; base: number; serial: number; patch?: Patch }
  /** Answered by `saveCamera`. */
  | { type: 'askForView' }
  /** Answered by `shot`. */
  | { type: 'askForShot' }
  /** A `ShaderLibrary` as JSON, rebuilt by `npm run watch`. */
  | { type: 'shaders'; json: string };

export type PreviewMessage =
  | { type: 'ready' }
  | { type: 'ping' }
  | { type: 'pin'; pinned: boolean }
  | { type: 'revealProblem'; problem: Problem }
  | { type: 'saveScreenshot'; png: ArrayBuffer }
  | { type: 'drawn'; drawn: DrawnScene }
  /** What the GPU made of a material. */
  | { type: 'compiled'; fingerprint: string; faults: MaterialFault[] }
  | { type: 'saveCamera'; view: Pick<SceneCamera, 'position' | 'target' | 'fovDegrees'>; time: number }
  | { type: 'shot'; shot?: PreviewShot }
  | { type: 'export' }
  | { type: 'clock'; report: ClockReport }
  /** As from the palette: the host asks the user for any value that the action takes. */
  | { type: 'command'; action: Cue['action']; storm: string }
  /** Those given by hand: at this time, or all of them. */
  | { type: 'clearCues'; time?: number };

/** How the messages of a storm view travel in a webview that has others of its own. */
export interface Embedded<Message> {
  type: 'stormView';
  message: Message;
}
