/** Every message between the extension host and a visual editor's webview. */
import type { Intent, JsonObject, Path } from './edit/intent';
import type { AssetKindName } from './kinds';
import type { Preset } from './preset';
import type { Patch } from './patch';
import type { Problem } from './problem';

export const visualKinds = [
  'preset',
  'profile',
  'flow',
  'noise',
  'scene',
  'weather',
] as const satisfies AssetKindName[];
export type VisualKind = (typeof visualKinds)[number];

/** These are too large to load again for each move of a gesture. */
export const isPaintKind = (kind: VisualKind): kind is 'profile' | 'flow' => kind === 'profile' || kind === 'flow';

export interface Ancestor {
  /** Its file's name, or `builtin:<name>`. */
  name: string;
  written: JsonObject;
}

/** What the controls show. */
export interface EditorContent {
  /** The file's own JSON. Each stroke in it is null: `value` has them, packed. */
  written: JsonObject;
  /** What it extends, nearest first. */
  ancestors: Ancestor[];
  /** The asset as it acts. */
  value: unknown;
}

export interface EditorProblem extends Problem {
  fileName: string;
  /** Where it is, if that is in the file or in one that it extends. */
  path?: Path;
}

/** Why the file cannot be edited. */
export type Lock = 'read-only' | 'newer-version' | 'broken';

/** A page numbers its edits from 1. */
export interface EditId {
  page: string;
  number: number;
}

/** A preset that uses a flow map, as far as its outline goes. */
export type StormUnder = { name: string } & Pick<Preset, 'shape' | 'anvil'>;

/** Everything that the host knows. */
export interface EditorSnapshot {
  kind: VisualKind;
  name: string;
  isDirty: boolean;
  /** A hidden page still gets animation frames. */
  isVisible: boolean;
  lock?: Lock;
  /** While the file is broken, the last that was not. */
  content?: EditorContent;
  /** Errors first. */
  problems: EditorProblem[];
  /** The last edit that the text behind this snapshot takes in, or that was refused. */
  settled?: EditId;
  storm?: StormUnder;
}

export type ToEditor =
  | { type: 'snapshot'; snapshot: EditorSnapshot; revision: number }
  /** From the revision before, so that strokes and images are sent once. A page that missed that says `ready` again. */
  | { type: 'patch'; patch?: Patch; revision: number }
  /** The edit is in the queue. A snapshot says when it is in the text. */
  | { type: 'acknowledged'; id: EditId }
  | { type: 'refused'; id: EditId; reason: string }
  /** The file is about to be saved: commit whatever is half done, and answer `flushed`. */
  | { type: 'flush' };

export type FromEditor =
  | { type: 'ready' }
  /** Answered with a patch, if only an empty one, which shows whether a message was lost. */
  | { type: 'ping' }
  | { type: 'flushed' }
  /** One undo step. It ends the draft. */
  | { type: 'edit'; id: EditId; intent: Intent }
  /** A gesture so far, for previews. Without an intent, it was cancelled. */
  | { type: 'draft'; intent?: Intent }
  /** The key that a profile's editor has selected, and its playhead unless stopped. */
  | { type: 'playhead'; key: number; time?: number }
  | { type: 'pickReference' | 'openReference'; path: Path }
  | { type: 'revealProblem'; problem: Problem }
  | { type: 'openAsText' | 'savePresetAs' | 'loadPreset' };
