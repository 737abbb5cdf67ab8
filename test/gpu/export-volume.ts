/** Exports volumes on the shared device. */
import path from 'node:path';
import { DiskFolder } from '../../cli/write-whole';
import { nodeZlib } from '../../cli/zlib';
import type { ExportFormat } from '../../engine/export/format';
import { exportFormats } from '../../engine/export/formats';
import { parseOptions } from '../../engine/export/options';
import { runExport } from '../../engine/export/run-export';
import type { Scene } from '../../schemas/scene';
import { session } from './harness';

const formatNames: Record<string, string> = { '.vdb': 'vdb', '.ktx2': 'ktx2', '.png': 'atlas' };

/** Returns `file`, whose extension chooses the format. */
export async function exportVolume(
  file: string,
  scene: Scene,
  texts: Record<string, string>,
  time = 0,
): Promise<string> {
  const format = exportFormats[formatNames[path.extname(file)] ?? ''] as ExportFormat;
  const options = parseOptions(format.options, texts);
  const job = { scene, asset: { kind: 'scene', value: scene } as const, options, name: path.basename(file), time };
  const folder = new DiskFolder(path.dirname(file));
  await runExport(format, job, { ...(await session()), folder, zlib: nodeZlib, signal: new AbortController().signal });
  return file;
}
