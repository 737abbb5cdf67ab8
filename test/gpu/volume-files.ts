/** Exports volumes on the shared device, and reads them back with OpenVDB. */
import path from 'node:path';
import { DiskFolder } from '../../cli/write-whole';
import { nodeZlib } from '../../cli/zlib';
import type { ExportFormat } from '../../engine/export/format';
import { exportFormats } from '../../engine/export/formats';
import { parseOptions } from '../../engine/export/options';
import { runExport } from '../../engine/export/run-export';
import type { Vec3 } from '../../schemas/field';
import type { Scene } from '../../schemas/scene';
import { pythonWithOpenVdb } from '../../scripts/setup/readers.mjs';
import { session } from './harness';

export interface Grid<Value = number> {
  metadata: Record<string, unknown>;
  type: string;
  voxelSize: Vec3;
  firstCenter: Vec3;
  activeBox: [Vec3, Vec3];
  voxels: { index: Vec3; place: Vec3; value: Value }[];
}

export interface Vdb {
  density: Grid;
  emission: Grid<Vec3>;
}

export function readVdbs<const Files extends string[]>(...files: Files): { -readonly [Index in keyof Files]: Vdb } {
  return JSON.parse(pythonWithOpenVdb(path.resolve('test/gpu/read-vdb.py'), ...files));
}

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

export function massOf({ voxels, voxelSize }: Grid): number {
  return voxels.reduce((sum, { value }) => sum + value, 0) * voxelSize[0] ** 3;
}

/** Of a colour, by its red. */
export function centerOf({ voxels }: Pick<Grid<number | Vec3>, 'voxels'>): Vec3 {
  const weights = voxels.map(({ value }) => [value].flat()[0] ?? 0);
  const total = weights.reduce((sum, weight) => sum + weight);
  const along = (axis: 0 | 1 | 2): number =>
    voxels.reduce((sum, { place }, at) => sum + place[axis] * (weights[at] ?? 0), 0);
  return [along(0) / total, along(1) / total, along(2) / total];
}
