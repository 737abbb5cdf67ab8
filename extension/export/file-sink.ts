import { workspace, type Uri } from 'vscode';
import type { Patch } from '../../engine/export/format';
import { statOf } from '../workspace-files';

/** A hidden file that arrives in parts, and then takes the place of another. */
export interface FileSink {
  put(part: Patch): Promise<void>;
  finish(): Promise<void>;
  replace(target: Uri): Promise<void>;
  /** Removes it, finished or not. */
  discard(): Promise<void>;
}

export async function removeFile(uri: Uri): Promise<void> {
  if (await statOf(uri)) await workspace.fs.delete(uri);
}

/** VS Code can only write a file in one call, so this keeps the parts until the last. */
export function gatheringSink(uri: Uri): FileSink {
  const parts: Patch[] = [];
  return {
    put: async (part) => void parts.push(part),
    async finish() {
      const whole = new Uint8Array(parts.reduce((end, { position, data }) => Math.max(end, position + data.length), 0));
      for (const { position, data } of parts.splice(0)) whole.set(data, position);
      await workspace.fs.writeFile(uri, whole);
    },
    replace: async (target) => workspace.fs.rename(uri, target, { overwrite: true }),
    discard: () => removeFile(uri),
  };
}
