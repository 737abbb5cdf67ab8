/** Files that are written whole or not at all, however the process ends. */
import { accessSync, constants, lstatSync, mkdirSync, renameSync } from 'node:fs';
import { open, readdir, readFile, rm, writeFile } from 'node:fs/promises';
import path from 'node:path';
import type { Chunks, Patch } from '../engine/export/format';
import type { ExportFolder, StagedFile } from '../engine/export/run-export';
import { abandoned, StagedNames } from '../engine/export/staged-names';
import { messageOf } from '../schemas/wording';
import { CliError } from './command';
import { statsOf } from './files';
import { removeAtExit } from './janitor';

/** Bytes that wait in memory. A smaller file is on the disk unfinished for only as long as one write takes. */
const heldBytes = 32 * 2 ** 20;

export class DiskFolder implements ExportFolder {
  private readonly names = new StagedNames();

  /** Makes the folder if need be. */
  constructor(private readonly folder: string) {
    try {
      mkdirSync(folder, { recursive: true });
    } catch (error) {
      throw new CliError(`Cannot make the folder ${folder}: ${messageOf(error)}`);
    }
    try {
      accessSync(folder, constants.W_OK);
    } catch (error) {
      throw new CliError(`Cannot write to the folder ${folder}: ${messageOf(error)}`);
    }
    this.sweep().catch(() => undefined);
    removeAtExit(path.resolve(folder), this.names.prefix);
  }

  pathOf(name: string): string {
    return path.join(this.folder, name);
  }

  has(name: string): Promise<boolean> {
    return this.writing(name, async () => {
      const stats = statsOf(this.pathOf(name));
      if (stats?.isDirectory()) throw new Error('there is a folder of that name.');
      return stats !== undefined;
    });
  }

  readText(name: string): Promise<string> {
    return readFile(this.pathOf(name), 'utf8');
  }

  async stage(name: string, chunks: Chunks | Uint8Array[], patches?: () => Patch[]): Promise<string> {
    const staged = this.names.next();
    const append = (bytes: Uint8Array[], flush: boolean): Promise<void> =>
      this.writing(name, () => writeFile(this.pathOf(staged), Buffer.concat(bytes), { flag: 'a', flush }));
    const held: Uint8Array[] = [];
    let bytes = 0;
    try {
      for await (const chunk of chunks) {
        bytes = (held.push(chunk) > 1 ? bytes : 0) + chunk.length;
        if (bytes >= heldBytes) await append(held.splice(0), false);
      }
      // Some file systems report that they are full only when they are flushed.
      await append(held, !patches);
      if (patches) await this.writing(name, () => patch(this.pathOf(staged), patches()));
      return staged;
    } catch (error) {
      await this.discard(staged);
      throw error;
    }
  }

  /** The renames are synchronous, so that next to no time passes between them. */
  async commit(files: StagedFile[]): Promise<void> {
    for (const { staged, name } of files) {
      await this.writing(name, async () => renameSync(this.pathOf(staged), this.pathOf(name)));
    }
  }

  discard(staged: string): Promise<void> {
    return rm(this.pathOf(staged), { force: true });
  }

  /** One file that is not part of an export. */
  async write(name: string, chunks: Chunks | Uint8Array[]): Promise<void> {
    await this.has(name);
    await this.commit([{ name, staged: await this.stage(name, chunks) }]);
  }

  private writing<Result>(name: string, work: () => Promise<Result>): Promise<Result> {
    return work().catch((error: unknown) => {
      throw new CliError(`Cannot write ${this.pathOf(name)}: ${messageOf(error)}`);
    });
  }

  /** Removes what was left when a machine stopped and took the janitor with it. Another's files may be locked. */
  private async sweep(): Promise<void> {
    const left = await abandoned(
      await readdir(this.folder),
      async (name) => lstatSync(this.pathOf(name), { throwIfNoEntry: false })?.mtimeMs,
    );
    await Promise.allSettled(left.map((name) => this.discard(name)));
  }
}

async function patch(file: string, patches: Patch[]): Promise<void> {
  const handle = await open(file, 'r+');
  try {
    for (const { position, data } of patches) await handle.write(data, 0, data.length, position);
    await handle.sync();
  } finally {
    await handle.close();
  }
}
