import type { Scene, SceneCamera } from '../scene';
import { cameraAt } from '../scene/camera-path';
import { quote } from '../wording';
import { settleClock } from './clock';
import { checkCloudField } from './cloud-field';
import type { Flag } from './rule';
import { checkTerrain } from './terrain';
import { flagUnused } from './unused';
import { checkWeatherChanges } from './weather';

/** Metres. Any closer, and the direction of view is lost to rounding. */
const nearestTarget = 0.001;

export function settleScene(scene: Scene, flag: Flag): Scene {
  checkDistinct(scene.storms, 'storms', 'id', flag);
  checkDistinct(scene.cameras, 'cameras', 'name', flag);
  scene.cameras.forEach((camera, index) => checkDirection(camera, `cameras.${index}`, flag));
  checkWeatherChanges(scene, flag);
  checkCloudField(scene, flag);
  checkTerrain(scene, flag);
  if (scene.clouds.mode === 'none') flagUnused('clouds', ['material'], '"clouds.mode" is "none"', flag);
  return { ...scene, clock: settleClock(scene.clock, flag) };
}

function checkDirection(camera: SceneCamera, path: string, flag: Flag): void {
  const moments = camera.keys.map(({ time }, index) => ({ time, owner: `${path}.keys.${index}` }));
  const fault = [...moments, { time: 0, owner: path }].find(({ time }) => {
    const { position, target } = cameraAt(camera, time);
    return Math.hypot(target[0] - position[0], target[1] - position[1], target[2] - position[2]) < nearestTarget;
  });
  if (!fault) return;
  const when = camera.keys.length > 0 ? ` at ${fault.time} s` : '';
  flag(
    'camera-target',
    [fault.owner, path].flatMap((owner) => [`${owner}.target`, `${owner}.position`]).concat(fault.owner),
    `The camera ${quote(camera.name)} has no direction${when}, because its "target" is at its "position". Move one of them.`,
  );
}

function checkDistinct<Key extends string>(items: Record<Key, string>[], list: string, key: Key, flag: Flag): void {
  const firstIndex = new Map<string, number>();
  items.forEach((item, index) => {
    const first = firstIndex.get(item[key]);
    if (first === undefined) {
      firstIndex.set(item[key], index);
      return;
    }
    flag(
      'duplicate-name',
      [`${list}.${index}.${key}`, `${list}.${first}.${key}`],
      `"${list}.${first}" and "${list}.${index}" both have the ${key} ${quote(item[key])}. Change one of them.`,
    );
  });
}
