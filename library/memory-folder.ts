import type { Chunks, Patch } from '../engine/export/format';
import type { ExportFolder, StagedFile } from '../engine/export/run-export';

/** Keeps an export's files as blobs, which a browser moves to disk when they are large. */
export class MemoryFolder implements ExportFolder {
  readonly files: File[] = [];
  private readonly staged = new Map<string, Blob>();

  readonly has = async (): Promise<boolean> => false;
  readonly readText = async (): Promise<string> => '';
  readonly discard = async (staged: string): Promise<void> => void this.staged.delete(staged);

  async stage(name: string, chunks: Chunks, patches?: () => Patch[]): Promise<string> {
    const parts: Blob[] = [];
    for await (const chunk of chunks) parts.push(new Blob([chunk as Uint8Array<ArrayBuffer>]));
    let file = new Blob(parts);
    for (const { position, data } of patches?.() ?? [])
      file = new Blob([file.slice(0, position), data as Uint8Array<ArrayBuffer>, file.slice(position + data.length)]);
    this.staged.set(name, file);
    return name;
  }

  async commit(files: StagedFile[]): Promise<void> {
    for (const { staged, name } of files) this.files.push(new File([this.staged.get(staged) as Blob], name));
  }
}
