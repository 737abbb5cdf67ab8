/** What the scene editor knows of how a scene's values depend on one another, so that no change leaves it in error. */
import { mixSeed } from '../../../engine/runtime/random';
import { cueField, cueValueKeys, longestTime, type CueAction } from '../../../schemas/cues';
import { valueAt, type Intent, type Json, type Path, type Step } from '../../../schemas/edit/intent';
import { fieldAt, type GroupField, type ListField, type Vec2 } from '../../../schemas/field';
import { sceneFields, type Scene, type SceneCamera } from '../../../schemas/scene';
import { cameraAt } from '../../../schemas/scene/camera-path';
import { cloudInstance } from '../../../schemas/scene/cloud-field';
import { roundTo } from '../../controls/number-scale';
import { newItem, removeItem, type ShownList } from '../form/list-edits';
import { instancesPath } from './map-handles';

export function listOf(scene: Scene, key: 'storms' | 'cameras'): ShownList {
  return { field: sceneFields.fields[key] as ListField, path: [key], items: scene[key] };
}

/** None if the id is shared, since its cues may then be meant for the other storm. */
function cuesFor({ storms, cues }: Scene, index: number): number[] {
  const id = storms[index]?.id;
  if (!id || storms.filter((storm) => storm.id === id).length > 1) return [];
  return cues.flatMap((cue, at) => (cue.storm === id ? at : []));
}

export function renameStorm(scene: Scene, index: number, id: string): Intent {
  return [['storms', index, 'id'], ...cuesFor(scene, index).map((at) => ['cues', at, 'storm'])].map((path): Step => ({
    op: 'set',
    path,
    value: id,
  }));
}

export function removeStorm(scene: Scene, index: number): Intent {
  const cues = cuesFor(scene, index).map((at): Step => ({ op: 'remove', path: ['cues', at] }));
  return [...cues.reverse(), ...removeItem(listOf(scene, 'storms'), index)];
}

/** At the place, or as little to the east of it as leaves its middle clear of every other storm. */
export function addStorm(scene: Scene, [x, y]: Vec2): Intent {
  const isTaken = (east: number): boolean =>
    scene.storms.some(
      ({ position, preset }) => Math.hypot(position[0] - east, position[1] - y) < 4 * preset.shape.radius,
    );
  while (isTaken(x)) x += 5000;
  const position = [roundTo(x, 1000), roundTo(y, 1000)];
  return { op: 'insert', path: ['storms'], value: { ...newItem(listOf(scene, 'storms')), position } };
}

/** On the ground, looking north at the place from this far. */
export function addCamera(scene: Scene, [x, y]: Vec2, distance: number): Intent {
  const [east, north] = [roundTo(x, 100), roundTo(y, 100)];
  const away = Math.max(roundTo(distance, 100), 100);
  const view = { position: [east, north - away, 2], target: [east, north, roundTo(Math.min(away / 5, 6000), 10)] };
  return { op: 'insert', path: ['cameras'], value: { ...newItem(listOf(scene, 'cameras')), ...view } };
}

/** With a seed of its own, so that it keeps its shape when the list changes. */
export function addCloud({ clouds }: Scene, [x, y]: Vec2): Intent {
  const { size, type, position } = cloudInstance.default;
  const seed = 1 + (mixSeed(clouds.instances?.length ?? 0, x + y) % 999_999);
  const value = {
    position: [roundTo(x, 100), roundTo(y, 100), clouds.field?.altitude ?? position[2]],
    size,
    type,
    seed,
  };
  return { op: 'insert', path: instancesPath, value };
}

/** The value that the old action took goes, and the one that the new action needs comes. */
export function setCueAction(index: number, action: CueAction): Intent {
  const needed = cueValueKeys[action];
  const steps = [...new Set(Object.values(cueValueKeys))].map((key): Step => {
    const path = ['cues', index, key];
    const value = cueField.default[key];
    return key === needed ? { op: 'set', path, value, ifAbsent: true } : { op: 'remove', path };
  });
  return [{ op: 'set', path: ['cues', index, 'action'], value: action }, ...steps];
}

/** A little to the east of where the path ends now, so that it has a place of its own on the map. */
export function addCameraKey(scene: Scene, keys: ShownList, distance: number): Intent {
  const camera = valueAt(scene, keys.path.slice(0, -1)) as SceneCamera;
  const [x, y, z] = cameraAt(camera, longestTime).position;
  const { time } = newItem({ ...keys, items: [{ time: 0 }, ...keys.items] });
  return { op: 'insert', path: keys.path, value: { time, position: [x + roundTo(distance, 10), y, z] } };
}

export function addWeather(changes: ShownList): Intent {
  return { op: 'insert', path: changes.path, value: { ...newItem(changes), preset: 'builtin:overcast' } };
}

const withoutPlace = ['dawn', 'dusk', 'sunYawDegrees'];

/** An optional value starts as what acts without it, and a place takes over from the artist's clock. */
export function startOf(scene: Scene, path: Path): Intent | undefined {
  const [list, index, , keyIndex, key] = path;
  const camera = list === 'cameras' && scene.cameras[index as number];
  if (camera) {
    const value = valueAt(cameraAt(camera, camera.keys[keyIndex as number]?.time ?? 0), [key ?? '']) as
      number | number[];
    return {
      op: 'set',
      path,
      value: Array.isArray(value) ? value.map((part) => roundTo(part, 0.1)) : roundTo(value, 0.1),
    };
  }
  const replaced = path.at(-1) === 'place' ? withoutPlace : ['blendSeconds'];
  const value = (fieldAt(sceneFields, path) as GroupField).example as Json;
  return [
    { op: 'set', path, value },
    ...replaced.map((name): Step => ({ op: 'remove', path: [...path.slice(0, -1), name] })),
  ];
}

/** Whether another value leaves this one with no effect. */
export function isIdle(scene: Scene, path: Path): boolean {
  const key = `${path.at(-1)}`;
  const beside = (name: string): unknown => valueAt(scene, [...path.slice(0, -1), name]);
  switch (path[0]) {
    case 'cues':
      return Object.values<string>(cueValueKeys).includes(key) && cueValueKeys[beside('action') as CueAction] !== key;
    case 'clock':
      return withoutPlace.includes(key) && beside('place') !== undefined;
    case 'weather':
      return key === 'blendSeconds' && beside('front') !== undefined;
    case 'terrain':
      return (beside('image') ? ['hills', 'hillShare'] : ['size', 'center', 'heightRange']).includes(key);
    default:
      return key === 'ev100' && beside('mode') === 'auto';
  }
}
