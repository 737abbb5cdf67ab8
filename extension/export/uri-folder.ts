import { FileType, Uri, workspace } from 'vscode';
import type { Patch } from '../../engine/export/format';
import type { StagedFile } from '../../engine/export/run-export';
import { abandoned, StagedNames } from '../../engine/export/staged-names';
import { messageOf } from '../../schemas/wording';
import { statOf } from '../workspace-files';
import type { FileSink } from './file-sink';
import { openSink } from './open-sink';

export async function namesIn(folder: Uri): Promise<string[]> {
  return (await statOf(folder)) ? (await workspace.fs.readDirectory(folder)).map(([name]) => name) : [];
}

/** Where an export from the editor goes, on whichever file system. */
export class UriFolder {
  /** The last file to be put in place that is no log. */
  lastWritten?: string;
  private readonly names = new StagedNames();
  private readonly staged = new Map<string, { name: string; sink: FileSink }>();
  private readonly writes = new Set<Promise<unknown>>();

  constructor(private readonly folder: Uri) {}

  async prepare(): Promise<void> {
    await workspace.fs.createDirectory(this.folder);
    const left = await abandoned(await namesIn(this.folder), async (name) => (await statOf(this.uriOf(name)))?.mtime);
    await Promise.all(left.map((name) => this.discard(name)));
  }

  async has(name: string): Promise<boolean> {
    const stat = await statOf(this.uriOf(name));
    if (stat && stat.type & FileType.Directory)
      throw new Error(`Cannot write ${name}: there is a folder of that name.`);
    return stat !== undefined;
  }

  async readText(name: string): Promise<string> {
    return new TextDecoder().decode(await workspace.fs.readFile(this.uriOf(name)));
  }

  async open(name: string): Promise<string> {
    const staged = this.names.next();
    await this.writing(
      name,
      async () => void this.staged.set(staged, { name, sink: await openSink(this.uriOf(staged)) }),
    );
    return staged;
  }

  put(staged: string, part: Patch): Promise<void> {
    return this.withSink(staged, (sink) => sink.put(part));
  }

  finish(staged: string): Promise<void> {
    return this.withSink(staged, (sink) => sink.finish().then(sink.release));
  }

  commit(files: StagedFile[]): Promise<void> {
    return this.writing(files[0]?.name ?? '', async () => {
      for (const { staged, name } of files) {
        await workspace.fs.rename(this.uriOf(staged), this.uriOf(name), { overwrite: true });
        this.staged.delete(staged);
      }
      this.lastWritten = files[0]?.name;
    });
  }

  async discard(staged: string): Promise<void> {
    await this.staged.get(staged)?.sink.release();
    this.staged.delete(staged);
    if (await statOf(this.uriOf(staged))) await workspace.fs.delete(this.uriOf(staged));
  }

  /** Lets the writes that have begun end, and removes all that is not in place. */
  async clear(): Promise<void> {
    await Promise.allSettled(this.writes);
    await Promise.all([...this.staged.keys()].map((staged) => this.discard(staged)));
  }

  private uriOf(name: string): Uri {
    return Uri.joinPath(this.folder, name);
  }

  private async withSink(staged: string, work: (sink: FileSink) => Promise<void>): Promise<void> {
    const file = this.staged.get(staged);
    if (!file) throw new Error('The export has ended.');
    await this.writing(file.name, () => work(file.sink));
  }

  private async writing(name: string, work: () => Promise<void>): Promise<void> {
    const write = work();
    this.writes.add(write);
    try {
      await write;
    } catch (error) {
      throw new Error(`Cannot write ${name}: ${messageOf(error)}`, { cause: error });
    } finally {
      this.writes.delete(write);
    }
  }
}
