/** What an export format is. Frames, resuming, progress and safe writing are done around it, by `runExport`. */
import type { AssetKindName } from '../../schemas/kinds';
import type { Scene } from '../../schemas/scene';
import type { Gpu } from '../renderer/device';
import type { Encoding } from '../renderer/passes/composite-pass';
import type { FrameRequest, Renderer } from '../renderer/renderer';
import type { Camera } from '../runtime/camera';
import type { OptionTable, OptionValues } from './options';

/** Each chunk is handed over: it must not be changed afterwards. */
export type Chunks = AsyncIterable<Uint8Array>;

/** Bytes that take the place of those at a position in a file. */
export interface Patch {
  position: number;
  data: Uint8Array;
}

/** Frame k, from `first` to `last` inclusive, shows the time k / `fps`. */
export interface Frames {
  first: number;
  last: number;
  fps: number;
}

/** All that an export depends on. It is plain data. */
export interface ExportJob<Values = Record<string, unknown>> {
  scene: Scene;
  /** The file that is being exported, as `loadAsset` gives it: for one that the scene does not show all of. */
  asset: { kind: AssetKindName; value: unknown };
  options: Values;
  /** Of the main file, with its extension and no folder. A format that fills a folder gets the asset's bare name. */
  name: string;
  /** Seconds. In a sequence, each frame's own time is put here and its number in `name`. */
  time: number;
  /** The part of a sequence that this run makes. A frame's files must not depend on `first` and `last`. */
  frames?: Frames;
  /** Takes the place of the scene's cameras, as the preview's does. */
  viewpoint?: Camera;
}

/** The platform's own zlib (RFC 1950), which works off the main thread. */
export interface Zlib {
  /** Many calls may be in flight, and run in parallel. */
  deflate(bytes: Uint8Array<ArrayBuffer>): Promise<Uint8Array>;
  /** One stream of all the chunks. */
  deflateAll(chunks: AsyncIterable<Uint8Array<ArrayBuffer>>): Chunks;
}

export interface VideoSettings {
  extension: string;
  width: number;
  height: number;
  fps: number;
  frameCount: number;
}

export interface ExportContext extends Gpu {
  renderer: Renderer;
  zlib: Zlib;
  /** From pictures of RGBA bytes. It adds to `patches` what it corrects afterwards. Only a browser has it. */
  encodeVideo?(settings: VideoSettings, pictures: Chunks, patches: Patch[]): Chunks;
  /** It is checked after each chunk. Call `throwIfAborted` during longer work between two. */
  signal: AbortSignal;
  /** How much of this frame is done, 0–1, over all its files. */
  progress(share: number): void;
}

export interface ExportFile {
  /** With no folder. */
  name: string;
  /** Called for one file after another, so a sidecar may tell what the file before it found. */
  chunks(context: ExportContext): Chunks;
  /** Written in order after its last chunk, for headers that tell where things lie. */
  patches?(): Patch[];
  /** If it is a picture: what a new renderer should compile along with its own passes. */
  still?: [FrameRequest, Encoding];
}

export interface ExportFormat<Table extends OptionTable = OptionTable> {
  /** For the editor's list, and one line on what it is for. */
  title: string;
  description: string;
  /** In lower case with their dots, the default first. With none, the output is a folder. */
  extensions: string[];
  /** What it shows: no time, one moment, or either a moment or a numbered sequence of them. */
  timing: 'none' | 'moment' | 'sequence';
  options: Table;
  /** Frames of a sequence that may be under way at once, 1 by default. With more, it must take turns on the GPU. */
  framesAtOnce?(job: ExportJob<OptionValues<Table>>): number;
  /** Keys to add to a frame's state log. */
  state?(job: ExportJob<OptionValues<Table>>): object;
  /**
   * The files of one frame, which appear together or not at all. It must be quick: it is also called with no GPU, to
   * learn their names. It throws a message if the job cannot be done.
   */
  files(job: ExportJob<OptionValues<Table>>): ExportFile[];
}

/** Infers the type of `job.options` from the table. */
export function exportFormat<Table extends OptionTable>(format: ExportFormat<Table>): ExportFormat<Table> {
  return format;
}

/** A name's stem, and its extension in lower case with the dot. */
export function splitName(name: string): [stem: string, extension: string] {
  const [extension = ''] = /\.[^.]*$/.exec(name) ?? [];
  return [name.slice(0, name.length - extension.length), extension.toLowerCase()];
}

/** A file of JSON. `value` is asked for when its turn comes. */
export function jsonFile(name: string, value: () => unknown, indent = 2): ExportFile {
  return {
    name,
    async *chunks() {
      yield new TextEncoder().encode(`${JSON.stringify(value(), undefined, indent)}\n`);
    },
  };
}
