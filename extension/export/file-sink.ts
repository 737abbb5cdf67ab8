import { workspace, type Uri } from 'vscode';
import type { Patch } from '../../engine/export/format';

/** A new file that arrives in parts. */
export interface FileSink {
  put(part: Patch): Promise<void>;
  finish(): Promise<void>;
  /** Lets go of it, finished or not. */
  release(): Promise<void>;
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
    release: async () => void parts.splice(0),
  };
}
