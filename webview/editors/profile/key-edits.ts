/** Adding and deleting the keys of a profile. No DOM. */
import { valueAt, type JsonObject, type Step } from '../../../schemas/edit/intent';
import { latestKeyTime, mostProfileKeys, type Profile } from '../../../schemas/profile';
import { roundTo } from '../../controls/number-scale';

const usualGap = 10;

/** The places of the keys in the file, in order of time. */
export function inOrder({ keys }: Profile): number[] {
  return [...keys.keys()].sort((a, b) => (keys[a]?.time ?? 0) - (keys[b]?.time ?? 0));
}

export function canAddKey({ keys }: Profile): boolean {
  return keys.length < mostProfileKeys;
}

/** The time itself if it is free. Otherwise halfway to the next key, or a little after the last. */
export function freeTimeNear({ keys }: Profile, time: number): number {
  const times = keys.map((key) => key.time);
  const wanted = roundTo(time, 0.01);
  if (!times.includes(time) && !times.includes(wanted)) return wanted;
  const next = Math.min(...times.filter((other) => other > time));
  if (next < Infinity) return roundTo((time + next) / 2, 0.001);
  if (time < latestKeyTime) return Math.min(roundTo(time + usualGap, 0.001), latestKeyTime);
  return roundTo((Math.max(0, ...times.filter((other) => other < time)) + time) / 2, 0.001);
}

/** Copies a key whole. The copy goes before the first key that is later, so a file that is in order stays so. */
export function addKey(
  profile: Profile,
  written: JsonObject,
  from: number,
  time: number,
): { steps: Step[]; index: number } {
  const later = profile.keys.findIndex((key) => key.time > time);
  const index = later < 0 ? profile.keys.length : later;
  const steps: Step[] = [
    { op: 'set', path: ['keys'], value: [{}], ifAbsent: true },
    ...pinTimes(profile, written, index),
    { op: 'copy', path: ['keys'], from, index },
    { op: 'set', path: ['keys', index, 'time'], value: time },
  ];
  return { steps, index };
}

export function deleteKey(profile: Profile, written: JsonObject, index: number): Step[] {
  return [...pinTimes(profile, written, index + 1), { op: 'remove', path: ['keys', index] }];
}

/** A key with no time of its own gets one from its place, so it would move in time as it moves in the list. */
function pinTimes({ keys }: Profile, written: JsonObject, first: number): Step[] {
  return keys.flatMap(({ time }, index): Step[] => {
    const path = ['keys', index, 'time'];
    return index >= first && valueAt(written, path) === undefined ? [{ op: 'set', path, value: time }] : [];
  });
}
