/** Where sun, moon and stars stand at a time: the real ones for a place and date, or those of the artist's clock. */
import type { Vec3 } from '../../schemas/field';
import { modulo } from '../../schemas/math';
import type { Scene } from '../../schemas/scene';
import { dayOf, utcOffsetOf, type Clock, type Place } from '../../schemas/scene/clock';
import { hoursOver } from './clock';
import { radians } from './math';
import { celestialAxes, moonLightOf, realMoon, realSun, type Axes, type Observer } from './sky-ephemeris';
import { cross, scale } from './vector';

export interface Sky {
  /** What the clock shows, from 0 up to 24. */
  hour: number;
  /** Unit vectors from the ground, with no refraction. */
  sun: Vec3;
  moon: Vec3;
  /** As a share of the light of a full moon. */
  moonLight: number;
  /** The world directions of the celestial x, y and pole axes. */
  stars: Axes;
}

/** Hours count from midnight before the start. */
interface Heavens {
  sunAt(hours: number): Vec3;
  around(sun: Vec3, hours: number): Omit<Sky, 'hour' | 'sun'>;
}

const noonElevation = radians(58);
/** Days from 1970-01-01 to noon on 2000-01-01. */
const epoch = 10_957.5;

const skies = new WeakMap<Clock, (time: number) => Sky>();

/** The same object for as long as the clock shows the same hour. */
export function skyAt({ clock }: Pick<Scene, 'clock'>, time: number): Sky {
  const sky = skies.get(clock) ?? skyOver(clock);
  skies.set(clock, sky);
  return sky(time);
}

function skyOver(clock: Clock): (time: number) => Sky {
  const { sunAt, around } = clock.place ? realHeavens(clock.place) : artistsHeavens(clock);
  const hoursAt = hoursOver(clock, sunAt);
  let last: { hours: number; sky: Sky } | undefined;
  return (time) => {
    const hours = hoursAt(time);
    if (last?.hours === hours) return last.sky;
    const sun = sunAt(hours);
    last = { hours, sky: { hour: modulo(hours, 24), sun, ...around(sun, hours) } };
    return last.sky;
  };
}

function realHeavens(place: Place): Heavens {
  const { latitude, longitude, date } = place;
  const day = dayOf(date);
  if (day === undefined) throw new RangeError(`There is no date "${date}".`);
  const midnight = day - epoch - utcOffsetOf(place) / 24;
  const observerAt = (hours: number): Observer => ({ days: midnight + hours / 24, latitude, longitude });
  return {
    sunAt: (hours) => realSun(observerAt(hours)),
    around(sun, hours) {
      const toMoon = realMoon(observerAt(hours));
      const moon = scale(toMoon, 1 / Math.hypot(...toMoon));
      return { moon, moonLight: moonLightOf(sun, moon), stars: celestialAxes(observerAt(hours)) };
    },
  };
}

/** The sun circles from due east at dawn, through the south, to due west at dusk. A full moon is opposite. */
function artistsHeavens({ dawn, dusk, sunYawDegrees }: Clock): Heavens {
  const [sin, cos] = [Math.sin(radians(sunYawDegrees)), Math.cos(radians(sunYawDegrees))];
  const turned = ([x, y, z]: Vec3): Vec3 => [x * cos + y * sin, y * cos - x * sin, z];
  const pole = turned([0, Math.sin(noonElevation), Math.cos(noonElevation)]);
  return {
    sunAt(hours) {
      const angle = Math.PI * halfTurns(modulo(hours - dawn, 24), dusk - dawn);
      const high = Math.sin(angle);
      return turned([Math.cos(angle), -high * Math.cos(noonElevation), high * Math.sin(noonElevation)]);
    },
    around: (sun) => ({ moon: scale(sun, -1), moonLight: 1, stars: [sun, cross(pole, sun), pole] }),
  };
}

/** 0 at dawn, evenly to 1 at dusk, and on to 2. The night starts and ends at the speed of the day. */
function halfTurns(sinceDawn: number, day: number): number {
  if (sinceDawn <= day) return sinceDawn / day;
  const night = 24 - day;
  const u = (2 * (sinceDawn - day)) / night - 1;
  const endSlope = night / day;
  // Both run from -1 to 1 with that slope at the ends. The cubic would turn back in a long night.
  const bent = endSlope <= 1 ? u + ((endSlope - 1) * (u ** 3 - u)) / 2 : u / (endSlope + (1 - endSlope) * Math.abs(u));
  return 1.5 + bent / 2;
}
