import { FileType, Uri, workspace } from 'vscode';
import type { Patch } from '../../engine/export/format';
import type { StagedFile } from '../../engine/export/run-export';
import { abandoned, StagedNames } from '../../engine/export/staged-names';
import { messageOf } from '../../schemas/wording';
import { statOf } from '../workspace-files';
import { removeFile, type FileSink } from './file-sink';
import { openSink } from './open-sink';

export async function namesIn(folder: Uri): Promise<string[]> {
  return (await statOf(folder)) ? (await workspace.fs.readDirectory(folder)).map(([name]) => name) : [];
}

interface Staged {
  /** What it is to be called. */
  name: string;
  sink: FileSink;
}

/** Where an export from the editor goes, on whichever file system. */
export class UriFolder {
  /** The last file to be put in place that is no log. */
  lastWritten?: string;
  private readonly names = new StagedNames();
  private readonly staged = new Map<string, Staged>();
  private readonly writes = new Set<Promise<unknown>>();

  constructor(private readonly folder: Uri) {}

  async prepare(): Promise<void> {
    await workspace.fs.createDirectory(this.folder);
    const left = await abandoned(await namesIn(this.folder), async (name) => (await statOf(this.uriOf(name)))?.mtime);
    // Another user's files may be locked.
    await Promise.allSettled(left.map((name) => this.discard(name)));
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
    const { name, sink } = this.stagedAs(staged);
    return this.writing(name, () => sink.put(part));
  }

  finish(staged: string): Promise<void> {
    const { name, sink } = this.stagedAs(staged);
    return this.writing(name, () => sink.finish());
  }

  commit(files: StagedFile[]): Promise<void> {
    return this.writing(files[0]?.name ?? '', async () => {
      for (const { staged, name } of files) {
        await this.stagedAs(staged).sink.replace(this.uriOf(name));
        this.staged.delete(staged);
      }
      this.lastWritten = files[0]?.name;
    });
  }

  discard(name: string): Promise<void> {
    const sink = this.staged.get(name)?.sink;
    this.staged.delete(name);
    return sink ? sink.discard() : removeFile(this.uriOf(name));
  }

  /** Lets the writes that have begun end, and removes all that is not in place. */
  async clear(): Promise<void> {
    await Promise.allSettled(this.writes);
    await Promise.all([...this.staged.keys()].map((staged) => this.discard(staged)));
  }

  private uriOf(name: string): Uri {
    return Uri.joinPath(this.folder, name);
  }

  private stagedAs(staged: string): Staged {
    const file = this.staged.get(staged);
    if (!file) throw new Error('The export has ended.');
    return file;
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
