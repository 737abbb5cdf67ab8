/** Runs a job: several frames at once if the format allows, each put in place whole and in order. */
import type { Chunks, ExportContext, ExportFormat, ExportJob, Patch } from './format';
import { GpuFaults } from './gpu-faults';
import { ProgressMeter, type Progress } from './progress';
import { pieceCount, piecesOf, type Piece } from './sequence';
import { logNameOf } from './state-log';

export interface StagedFile {
  staged: string;
  name: string;
}

/** Where the files go. */
export interface ExportFolder {
  /** Rejects if no file could take this name. */
  has(name: string): Promise<boolean>;
  readText(name: string): Promise<string>;
  /** Writes the bytes for `name` to a hidden file, and returns what that is called. A failure leaves nothing. */
  stage(name: string, chunks: Chunks, patches?: () => Patch[]): Promise<string>;
  /** Replaces each file in one step, in this order. */
  commit(files: StagedFile[]): Promise<void>;
  /** Removes a file, if it is there. */
  discard(staged: string): Promise<void>;
}

export interface ExportHost extends Omit<ExportContext, 'progress'> {
  folder: ExportFolder;
  /** Skips the frames that an equal job has finished. */
  resume?: boolean;
  onProgress?(progress: Progress): void;
  /** After each file is in place, state logs apart. */
  onFile?(name: string): void;
}

/** It settles only once all its work has ended. If the signal aborts, it rejects with the reason. */
export async function runExport(format: ExportFormat, job: ExportJob, host: ExportHost): Promise<void> {
  const failure = new AbortController();
  const signal = AbortSignal.any([host.signal, failure.signal]);
  const run = new Run({ ...host, signal }, pieceCount(job));
  const atOnce = format.framesAtOnce?.(job) ?? 1;
  const underWay: Promise<void>[] = [];
  try {
    for (const piece of piecesOf(format, job)) {
      if (underWay.length >= atOnce) await underWay.shift();
      signal.throwIfAborted();
      if (await run.skips(piece)) continue;
      underWay.push(run.write(piece, underWay.at(-1)).catch((error: unknown) => failure.abort(error)));
    }
  } catch (error) {
    failure.abort(error);
  }
  await Promise.all(underWay);
  // A fault of the GPU is the cause of whatever else went wrong.
  await run.faults.close();
  failure.signal.throwIfAborted();
}

class Run {
  readonly faults: GpuFaults;
  private readonly meter: ProgressMeter;

  constructor(
    private readonly host: ExportHost,
    pieces: number,
  ) {
    this.faults = new GpuFaults(host.device);
    this.meter = new ProgressMeter(pieces, (progress) => host.onProgress?.(progress));
  }

  async skips(piece: Piece): Promise<boolean> {
    const { folder, resume } = this.host;
    const { files, log } = piece;
    const isThere = (await Promise.all(files.map(({ name }) => folder.has(name)))).every(Boolean);
    const isFinished = resume && log && isThere && (await folder.readText(log.name)).includes(`"${log.source}"`);
    if (isFinished) this.meter.finish(piece, 'skipped');
    return Boolean(isFinished);
  }

  /** The log is put in place last, so a frame that has one is finished. */
  async write(piece: Piece, previous: Promise<void> | undefined): Promise<void> {
    const { folder, signal, onFile } = this.host;
    const context = { ...this.host, progress: (share: number) => this.meter.advance(piece, share) };
    const files: StagedFile[] = [];
    try {
      for (const { name, chunks, patches } of piece.files) {
        files.push({ name, staged: await folder.stage(name, untilAborted(chunks(context), signal), patches) });
      }
      await Promise.all([this.faults.check(), previous]);
      signal.throwIfAborted();
      // An earlier log would vouch for what replaces its frame.
      if (files[0]) await folder.discard(logNameOf(files[0].name));
      await folder.commit(files);
    } catch (error) {
      await Promise.all(files.map(({ staged }) => folder.discard(staged)));
      throw error;
    }
    for (const { name } of files) if (name !== piece.log?.name) onFile?.(name);
    this.meter.finish(piece, 'written');
  }
}

async function* untilAborted(chunks: Chunks, signal: AbortSignal): Chunks {
  for await (const chunk of chunks) {
    signal.throwIfAborted();
    yield chunk;
  }
}
