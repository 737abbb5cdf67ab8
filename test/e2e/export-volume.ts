import assert from 'node:assert/strict';
import { existsSync } from 'node:fs';
import path from 'node:path';
import { readVdbs } from '../gpu/read-vdb';
import type { EditorWindow } from './editor-window';
import { dismiss, Prompts } from './export';

/** With a preview of `main.storm.json` open. */
export function describeVolumeExport(current: () => EditorWindow): void {
  describe('Export… of a volume', () => {
    it('writes a VDB that OpenVDB reads, and its sidecar', async () => {
      const window = current();
      const prompts = new Prompts(window);
      await window.button('Export…').click();
      await prompts.pick('OpenVDB volume');
      await prompts.set('Resolution', '16');
      assert.equal(await prompts.saveAs('main.vdb'), 'main.vdb');
      await dismiss(window, /Exported main\.vdb/);
      const file = path.join(window.workspace, 'main.vdb');
      const [{ density }] = readVdbs(file);
      assert.ok(density.voxels.some(({ value }) => value > 0.5));
      assert.ok(Math.max(...density.activeBox[1]) < 16 && existsSync(`${file}.json`));
    });
  });
}
