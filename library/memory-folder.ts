import type { Chunks } from '../engine/export/format';
import type { ExportFolder, StagedFile } from '../engine/export/run-export';

/** Keeps an export's files as blobs, which a browser moves to disk when they are large. */
export class MemoryFolder implements ExportFolder {
  readonly files: File[] = [];
  private readonly staged = new Map<string, Blob>();

  readonly has = async (): Promise<boolean> => false;
  readonly readText = async (): Promise<string> => '';
  readonly discard = async (staged: string): Promise<void> => void this.staged.delete(staged);

  async stage(name: string, chunks: Chunks, head?: () => Uint8Array): Promise<string> {
    const parts: Blob[] = [];
    for await (const chunk of chunks) parts.push(new Blob([chunk as Uint8Array<ArrayBuffer>]));
    const start = (head?.() ?? new Uint8Array()) as Uint8Array<ArrayBuffer>;
    this.staged.set(name, new Blob([start, new Blob(parts).slice(start.length)]));
    return name;
  }

  async commit(files: StagedFile[]): Promise<void> {
    for (const { staged, name } of files) this.files.push(new File([this.staged.get(staged) as Blob], name));
  }
}
