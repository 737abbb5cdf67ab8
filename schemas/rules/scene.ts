import type { Scene } from '../scene';
import { quote } from '../wording';
import type { Flag } from './rule';

/** Metres. Any closer, and the direction of view is lost to rounding. */
const nearestTarget = 0.001;

export function checkScene({ storms, cameras }: Scene, flag: Flag): void {
  checkDistinct(storms, 'storms', 'id', flag);
  checkDistinct(cameras, 'cameras', 'name', flag);
  cameras.forEach(({ name, position, target }, index) => {
    if (Math.hypot(target[0] - position[0], target[1] - position[1], target[2] - position[2]) >= nearestTarget) return;
    flag(
      'camera-target',
      [`cameras.${index}.target`, `cameras.${index}.position`],
      `The camera ${quote(name)} has no direction, because its "target" is at its "position". Move one of them.`,
    );
  });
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
