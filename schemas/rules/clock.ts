import { setting } from '../load/fixes';
import { dayOf, utcOffsetOf, yearRange, type Clock, type Place } from '../scene/clock';
import { describeRange, quote } from '../wording';
import type { Flag } from './rule';
import { flagUnused } from './unused';

/** Hours. The west of China, at 3, and Alaska in summer, at 3.2, are about as far from their sun as clocks get. */
const widestTimeZone = 4;

/** The clock as it acts: a place has its offset from UTC. */
export function settleClock(clock: Clock, flag: Flag): Clock {
  const { place, dawn, dusk } = clock;
  if (dusk <= dawn) {
    const message = `"clock.dusk" is ${dusk}, which is not after "clock.dawn" at ${dawn}. Both are on the 24-hour clock.`;
    const fixes = dusk < 12 && dusk + 12 > dawn ? [setting('clock.dusk', dusk + 12)] : [];
    flag('dusk-before-dawn', ['clock.dusk', 'clock.dawn'], message, [], { fixes });
  } else if (dusk - dawn >= 24) {
    const message =
      'A day from 0 to 24 leaves the sun no time to get back east. For a midnight sun, use "clock.place".';
    flag('dusk-before-dawn', ['clock.dusk', 'clock.dawn'], message);
  }
  if (!place) return clock;
  flagUnused('clock', ['dawn', 'dusk', 'sunYawDegrees'], '"clock.place" gives the real sun', flag);
  checkPlace(place, flag);
  return { ...clock, place: { ...place, utcOffsetHours: utcOffsetOf(place) } };
}

function checkPlace(place: Place, flag: Flag): void {
  const { date, latitude, longitude } = place;
  if (dayOf(date) === undefined) {
    const advice = `Write year-month-day, such as "2024-05-25", in the years ${describeRange(yearRange)}.`;
    flag('bad-date', ['clock.place.date'], `There is no date ${quote(date)}. ${advice}`);
  }
  const offset = utcOffsetOf(place);
  const apart = Math.abs(offset - longitude / 15);
  // UTC is used everywhere, and polar stations keep the time of whoever supplies them.
  if (offset === 0 || Math.abs(latitude) > 66 || Math.min(apart, 24 - apart) <= widestTimeZone) return;
  flag(
    'time-zone',
    ['clock.place.utcOffsetHours'],
    `"clock.place.utcOffsetHours" is ${offset}, but clocks at longitude ${longitude} are near ` +
      `${Math.round(longitude / 15)}. West of Greenwich, both are negative.`,
  );
}
