/** Under Node, a file on the machine's own disk is written as it arrives. A browser has `open-sink.browser.ts`. */
import { rmSync } from 'node:fs';
import { open, rename } from 'node:fs/promises';
import process from 'node:process';
import type { Uri } from 'vscode';
import { gatheringSink, type FileSink } from './file-sink';

const unfinished = new Set<string>();

function remove(path: string): void {
  unfinished.delete(path);
  rmSync(path, { force: true });
}

// A window that closes or reloads ends the process, with no time for promises.
process.once('exit', () => unfinished.forEach(remove));

export async function openSink(uri: Uri): Promise<FileSink> {
  if (uri.scheme !== 'file') return gatheringSink(uri);
  const path = uri.fsPath;
  const file = await open(path, 'wx');
  unfinished.add(path);
  return {
    async put({ position, data }) {
      // A disk that fills up takes what it can, and fails only the next write.
      for (let done = 0; done < data.length;)
        done += (await file.write(data, done, data.length - done, position + done)).bytesWritten;
    },
    finish: () => file.sync().then(() => file.close()),
    // VS Code's own rename would delete the target first.
    replace: (target) => rename(path, target.fsPath).then(() => void unfinished.delete(path)),
    discard: () => file.close().finally(() => remove(path)),
  };
}
