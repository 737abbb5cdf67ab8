/** The points of a scene that can be moved on its map. */
import { valueAt, type Path, type Step } from '../../../schemas/edit/intent';
import { fieldAt, type Vec2, type Vec3, type VectorField } from '../../../schemas/field';
import { clamp } from '../../../schemas/math';
import { sceneFields, type Scene } from '../../../schemas/scene';
import { cameraAt } from '../../../schemas/scene/camera-path';
import { rowOf } from '../../../schemas/table';
import { roundTo } from '../../controls/number-scale';

/** A storm's arrow reaches to where it is after this long. */
const arrowSeconds = 600;

export interface MapHandle {
  shape: 'storm' | 'arrow' | 'camera' | 'target' | 'cloud';
  label: string;
  /** Of the vector that it stands for. */
  path: Path;
  place: Vec2;
  /** Where the line to it starts. */
  from?: Vec2;
}

const flat = ([x, y]: Vec2 | Vec3): Vec2 => [x, y];

export const instancesPath = ['clouds', 'instances'];

/** Of the placed clouds, only the one that is open has a handle. */
export function handlesOf({ storms, cameras, clouds }: Scene, openCloud = -1): MapHandle[] {
  const ofStorms = storms.flatMap(({ id, position, velocity }, index): MapHandle[] => [
    { shape: 'storm', label: id, path: ['storms', index, 'position'], place: position },
    {
      shape: 'arrow',
      label: `${id} velocity`,
      path: ['storms', index, 'velocity'],
      place: [position[0] + arrowSeconds * velocity[0], position[1] + arrowSeconds * velocity[1]],
      from: position,
    },
  ]);
  const ofCameras = cameras.flatMap((camera, index) => [
    ...ofPose(camera, camera.position, camera.name, ['cameras', index]),
    ...camera.keys.flatMap((key, at) =>
      ofPose(key, cameraAt(camera, key.time).position, `${key.time} s`, ['cameras', index, 'keys', at]),
    ),
  ]);
  const cloud = clouds.instances && rowOf(clouds.instances, openCloud);
  const path = [...instancesPath, openCloud, 'position'];
  const ofCloud: MapHandle[] = cloud
    ? [{ shape: 'cloud', label: `Cloud ${openCloud + 1}`, path, place: flat(cloud.position) }]
    : [];
  return [...ofStorms, ...ofCameras, ...ofCloud];
}

/** A key has handles only for what it sets. */
function ofPose(
  { position, target }: { position?: Vec3; target?: Vec3 },
  eye: Vec3,
  label: string,
  path: Path,
): MapHandle[] {
  const handles: MapHandle[] = [];
  if (position) handles.push({ shape: 'camera', label, path: [...path, 'position'], place: flat(position) });
  if (target)
    handles.push({
      shape: 'target',
      label: `${label} target`,
      path: [...path, 'target'],
      place: flat(target),
      from: flat(eye),
    });
  return handles;
}

/** Changes east and north, each rounded to `step` metres on the map. */
export function moveHandle(scene: Scene, { shape, path, from = [0, 0] }: MapHandle, to: Vec2, step: number): Step[] {
  const { ranges } = fieldAt(sceneFields, path) as VectorField;
  const old = valueAt(scene, path) as number[];
  const moved = ([0, 1] as const).map((axis) => {
    const part =
      shape === 'arrow'
        ? roundTo((to[axis] - from[axis]) / arrowSeconds, step < 200 ? 0.1 : 1)
        : roundTo(to[axis], step);
    return clamp(part, ...(ranges[axis] ?? [0, 0]));
  });
  // As a whole vector, which also serves where the file has none. Its text changes only where its numbers do.
  return [{ op: 'set', path, value: [...moved, ...old.slice(2)] }];
}
