/** Files that are written whole or not at all, however the process ends. */
import { spawn } from 'node:child_process';
import { randomBytes } from 'node:crypto';
import { accessSync, constants, mkdirSync, readdirSync, rmSync } from 'node:fs';
import { appendFile, readFile, rename, rm } from 'node:fs/promises';
import path from 'node:path';
import type { Chunks } from '../engine/export/format';
import type { ExportFolder } from '../engine/export/run-export';
import { messageOf } from '../schemas/wording';
import { CliError } from './command';
import { statsOf } from './files';

/** Bytes that wait in memory. A smaller file is on the disk unfinished for only as long as one write takes. */
const heldBytes = 32 * 2 ** 20;
const stagedName = /^\.stormwright-[0-9a-f]{12}-\d+\.partial$/;
/** No export that is still running leaves a file alone for this long. */
const abandonedMs = 24 * 3600 * 1000;

/** Outlives this process, SIGKILL or not, just long enough to remove what it had staged. */
const janitor = `const fs = require('fs'), [, folder, prefix] = process.argv;
process.stdin.resume().on('close', () => {
  for (const name of fs.readdirSync(folder)) if (name.startsWith(prefix)) fs.rmSync(folder + '/' + name);
});`;

export class DiskFolder implements ExportFolder {
  private readonly prefix = `.stormwright-${randomBytes(6).toString('hex')}-`;
  private stagings = 0;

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
    this.sweep();
    spawn(process.execPath, ['-e', janitor, path.resolve(folder), this.prefix], {
      detached: true,
      windowsHide: true,
      stdio: ['pipe', 'ignore', 'ignore'],
      env: { ...process.env, NODE_OPTIONS: '' },
    }).unref();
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

  async stage(name: string, chunks: Chunks | Uint8Array[]): Promise<string> {
    const staged = `${this.prefix}${this.stagings++}.partial`;
    const held: Uint8Array[] = [];
    let bytes = 0;
    const append = (flush: boolean): Promise<void> =>
      this.writing(name, () => appendFile(this.pathOf(staged), Buffer.concat(held.splice(0)), { flush }));
    try {
      for await (const chunk of chunks) {
        bytes = (held.push(chunk) > 1 ? bytes : 0) + chunk.length;
        if (bytes >= heldBytes) await append(false);
      }
      // Some file systems report that they are full only when they are flushed.
      await append(true);
      return staged;
    } catch (error) {
      await this.discard(staged);
      throw error;
    }
  }

  commit(staged: string, name: string): Promise<void> {
    return this.writing(name, () => rename(this.pathOf(staged), this.pathOf(name)));
  }

  discard(staged: string): Promise<void> {
    return rm(this.pathOf(staged), { force: true });
  }

  /** One file that is not part of an export. */
  async write(name: string, chunks: Chunks | Uint8Array[]): Promise<void> {
    await this.has(name);
    await this.commit(await this.stage(name, chunks), name);
  }

  private writing<Result>(name: string, work: () => Promise<Result>): Promise<Result> {
    return work().catch((error: unknown) => {
      throw new CliError(`Cannot write ${this.pathOf(name)}: ${messageOf(error)}`);
    });
  }

  /** Removes what was left when a machine stopped and took the janitor with it. */
  private sweep(): void {
    for (const name of readdirSync(this.folder).filter((each) => stagedName.test(each))) {
      const file = this.pathOf(name);
      if (Date.now() - (statsOf(file)?.mtimeMs ?? Infinity) > abandonedMs) rmSync(file, { force: true });
    }
  }
}
