/** Reads VDB files with OpenVDB, and measures their grids. */
import path from 'node:path';
import type { Vec3 } from '../../schemas/field';
import { pythonWithOpenVdb } from '../../scripts/setup/readers.mjs';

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
