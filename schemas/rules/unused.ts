import { removing } from '../load/fixes';
import type { Flag } from './rule';

/** Warns of each of a group's keys that is written. */
export function flagUnused(parent: string, keys: string[], reason: string, flag: Flag): void {
  for (const key of keys) {
    const path = `${parent}.${key}`;
    flag('unused-key', [path], `"${path}" has no effect, because ${reason}.`, [], { fixes: [removing(parent, key)] });
  }
}
