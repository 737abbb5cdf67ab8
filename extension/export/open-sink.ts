/** Under Node, a file on the machine's own disk is written as it arrives. A browser has `open-sink.browser.ts`. */
import { open } from 'node:fs/promises';
import type { Uri } from 'vscode';
import { gatheringSink, type FileSink } from './file-sink';

export async function openSink(uri: Uri): Promise<FileSink> {
  if (uri.scheme !== 'file') return gatheringSink(uri);
  const file = await open(uri.fsPath, 'wx');
  return {
    async put({ position, data }) {
      // A disk that fills up takes what it can, and fails only the next write.
      for (let done = 0; done < data.length;)
        done += (await file.write(data, done, data.length - done, position + done)).bytesWritten;
    },
    finish: () => file.sync(),
    release: () => file.close(),
  };
}
