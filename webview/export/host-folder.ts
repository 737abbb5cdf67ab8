import type { BirpcReturn } from 'birpc';
import { inBlocks, type Rows } from '../../engine/export/blocks';
import type { ExportHostFunctions } from '../../engine/export/editor-protocol';
import type { ExportFolder } from '../../engine/export/run-export';

export type Host = BirpcReturn<ExportHostFunctions, object>;

/** Bytes in one message. */
const partLength = 2 ** 20;

export function hostFolder(host: Host): ExportFolder {
  return {
    has: (name) => host.has(name),
    readText: (name) => host.readText(name),
    commit: (files) => host.commit(files),
    discard: (staged) => host.discard(staged),
    async stage(name, chunks, patches) {
      const staged = await host.open(name);
      // A copy, since a message carries the whole buffer behind a view.
      const put = (position: number, data: Uint8Array): Promise<void> =>
        host.put(staged, { position, data: data.slice() });
      try {
        let index = 0;
        for await (const part of inBlocks(chunks as Rows, partLength)) await put(partLength * index++, part);
        for (const { position, data } of patches?.() ?? []) await put(position, data);
        await host.finish(staged);
        return staged;
      } catch (error) {
        await host.discard(staged);
        throw error;
      }
    },
  };
}
