import type { BirpcReturn } from 'birpc';
import type { ExportHostFunctions } from '../../engine/export/editor-protocol';
import type { ExportFolder } from '../../engine/export/run-export';

export type Host = BirpcReturn<ExportHostFunctions, object>;

/** Bytes in one message. */
const partLength = 4 * 2 ** 20;

/** The editor can only write a file in one call, so each is gathered here until its length is known. */
export function hostFolder(host: Host): ExportFolder {
  return {
    has: (name) => host.has(name),
    readText: (name) => host.readText(name),
    commit: (files) => host.commit(files),
    discard: (staged) => host.discard(staged),
    async stage(name, chunks, head) {
      const parts: Uint8Array<ArrayBuffer>[] = [];
      for await (const chunk of chunks) parts.push(chunk as Uint8Array<ArrayBuffer>);
      const file = new Blob(parts.splice(0));
      await host.open(name, file.size);
      for (let offset = 0; offset < file.size; offset += partLength) {
        await host.put(name, offset, new Uint8Array(await file.slice(offset, offset + partLength).arrayBuffer()));
      }
      if (head) await host.put(name, 0, head());
      return host.stage(name);
    },
  };
}
