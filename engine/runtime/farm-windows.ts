/** When the lamps of a farm burn. Every night is the same, so there is nothing to jump at midnight. */
import type { Color, Vec2, Vec4 } from '../../schemas/field';
import { lerp, modulo } from '../../schemas/math';
import { elevationOf } from './clock';
import type { Building } from './farms';
import { ease } from './math';
import { draw, mixSeed } from './random';
import type { Sky } from './sky';
import { colorOfTemperature } from './weather-light';

export interface Windows {
  /** 0 to 1, for each of four groups of windows. */
  levels: Vec4;
  color: Color;
}

const lampKelvin: Vec2 = [2350, 3000];
/** A lamp comes on over this many degrees of the sun's descent, and goes out over this many hours. */
const fade = { degrees: 4, hours: 0.5 };
/** The draws of a building's seed from here on are for its lamps. */
const firstDraw = 16;

const latest = new WeakMap<Building, Windows>();

/** The same object for as long as no lamp changes. */
export function windowsAt(building: Building, { hour, sun }: Pick<Sky, 'hour' | 'sun'>): Windows {
  const elevation = elevationOf(sun);
  const levels = [0, 1, 2, 3].map((group) => {
    const seed = mixSeed(building.seed, firstDraw + 1 + group);
    const darkness = ease((lerp(-3, 3, draw(seed, 0)) - elevation) / fade.degrees);
    return darkness * lerp(0.6, 1, draw(seed, 1)) * useOf(building.kind, group, seed, hour);
  }) as Vec4;
  const last = latest.get(building);
  if (last?.levels.every((level, group) => level === levels[group])) return last;
  const windows = {
    levels,
    color: last?.color ?? colorOfTemperature(lerp(...lampKelvin, draw(building.seed, firstDraw))),
  };
  latest.set(building, windows);
  return windows;
}

/** One lamp of a house burns all night, and the rest from rising until bedtime. A barn has one, for the chores. */
function useOf(kind: Building['kind'], group: number, seed: number, hour: number): number {
  if (kind === 'shed' || (kind === 'barn' && group > 0)) return 0;
  const rising = lerp(4.5, 6.5, draw(seed, 2));
  const bedtime = kind === 'house' ? lerp(22, 25, draw(seed, 3)) : lerp(20, 23, draw(seed, 3));
  const sinceRising = modulo(hour - rising, 24);
  const awake = ease(sinceRising / fade.hours) * ease((bedtime - rising - sinceRising) / fade.hours);
  return kind === 'house' && group === 0 ? lerp(0.5, 1, awake) : awake;
}
