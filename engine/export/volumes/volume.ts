/** Where an exported volume's voxels are. It is worked out with no GPU, so every machine of a farm gets the same. */
import type { Vec3 } from '../../../schemas/field';
import type { Scene } from '../../../schemas/scene';
import { unknownStormMessage } from '../../../schemas/rules/cues';
import { quote } from '../../../schemas/wording';
import { boxAround, cornersOf, type Box } from '../../runtime/storm-extent';
import { timelineOf, withOnlyStorms } from '../../runtime/timeline';
import { add, dot, scale, subtract } from '../../runtime/vector';
import type { ExportJob } from '../format';
import { worldBox } from './storm-outline';
import type { VolumeOptions } from './volume-options';

export interface Volume {
  /** With only the storms that are exported. */
  scene: Scene;
  time: number;
  /** The file's origin and axes in the world. Both choices of axes are right-handed. */
  origin: Vec3;
  axes: [Vec3, Vec3, Vec3];
  /** Metres: the edge of a voxel, and where the first corner of voxel 0, 0, 0 is in the file's space. */
  voxelSize: number;
  corner: Vec3;
  /** The voxels that each storm may touch, and all of them. `high` is one past the last. */
  ranges: Box[];
  range: Box;
  /** Per metre at density 1. */
  extinction: number;
  /** Metres from its axis at which a storm has faded to nothing. */
  reach: number;
}

// prettier-ignore
const axesWithUp: Record<VolumeOptions['up'], Volume['axes']> = {
  z: [[1, 0, 0], [0, 1, 0], [0, 0, 1]],
  y: [[1, 0, 0], [0, 0, 1], [0, -1, 0]],
};
const unlimitedReach = 1e12;
/** A box that passes the face of a voxel by this share of it, through rounding, does not enter it. */
const slack = 1e-4;

/** The voxels are sized and placed to fit the storms as they stand at `fittedAt` seconds. */
export function volumeOf(job: ExportJob<VolumeOptions>, fittedAt: number): Volume {
  const { time, options } = job;
  const scene = exportedStorms(job);
  const axes = axesWithUp[options.up];
  const reach = options.reach || unlimitedReach;
  const placedAt = (when: number): { origin: Vec3; boxes: Box[] } => {
    const states = timelineOf(scene).stateAt(when);
    const origin: Vec3 = options.origin === 'storm' && states[0] ? [...states[0].position, 0] : [0, 0, 0];
    const inFile = (point: Vec3): Vec3 => alongAxes(axes, subtract(point, origin));
    return {
      origin,
      boxes: states.map((state) => boxAround(cornersOf(worldBox(state, scene.layer, reach)).map(inFile))),
    };
  };
  const { low: corner, high } = unionOf(placedAt(fittedAt).boxes);
  const voxelSize = Math.max(...subtract(high, corner)) / options.resolution;
  const inVoxels = (point: Vec3): Vec3 => scale(subtract(point, corner), 1 / voxelSize);
  const { origin, boxes } = placedAt(time);
  const ranges = boxes.map((box) => {
    const low = inVoxels(box.low).map((index) => Math.floor(index + slack)) as Vec3;
    const counts = subtract(inVoxels(box.high), low).map((count) => Math.max(Math.ceil(count - slack), 1)) as Vec3;
    return { low, high: add(low, counts) };
  });
  const presets = timelineOf(scene).tracks.flatMap((track) => track.presets);
  const extinction = Math.max(...presets.map(({ density }) => density.amount)) || 1;
  return { scene, time, origin, axes, voxelSize, corner, ranges, range: unionOf(ranges), extinction, reach };
}

/** A direction in the world, along the file's axes. */
export function alongAxes(axes: Volume['axes'], direction: Vec3): Vec3 {
  return axes.map((axis) => dot(axis, direction)) as Vec3;
}

/** Where a place, counted in voxels from the first corner of voxel 0, 0, 0, is in the file's space. */
export function placeOf({ corner, voxelSize }: Volume, voxels: Vec3): Vec3 {
  return add(corner, scale(voxels, voxelSize));
}

export function unionOf(boxes: Box[]): Box {
  return boxAround(boxes.flatMap(({ low, high }) => [low, high]));
}

function exportedStorms({ scene: whole, asset, options: { storm: id } }: ExportJob<VolumeOptions>): Scene {
  const ids = whole.storms.map((storm) => storm.id);
  if (id !== undefined && !ids.includes(id)) throw new Error(unknownStormMessage(id, ids));
  if (asset.kind === 'weather') throw new Error('A volume holds only storms, and a weather has none.');
  const scene = withOnlyStorms(whole, (track) => (id ?? track.id) === track.id && track.isEverShown);
  if (scene.storms.length > 0) return scene;
  throw new Error(
    id === undefined ? 'A volume holds only storms, and none is ever shown.' : `The storm ${quote(id)} is never shown.`,
  );
}
