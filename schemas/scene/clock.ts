import { boolean, group, number, optional, text, type Range, type ValueOf } from '../field';

const hours: Range = [0, 24];
export const yearRange: Range = [1600, 2400];

const place = group(
  'A place on Earth and a date. Sun, moon and stars then stand where they really do.',
  {
    latitude: number({
      default: 35,
      range: [-90, 90],
      strict: true,
      unit: 'degrees',
      description: 'North of the equator. South is negative.',
    }),
    longitude: number({
      default: -98,
      range: [-180, 180],
      strict: true,
      unit: 'degrees',
      description: 'East of Greenwich. West is negative.',
    }),
    date: text({
      default: '2024-05-25',
      description: `The local date at time 0 as year-month-day, from ${yearRange.join(' to ')}.`,
    }),
    utcOffsetHours: optional(
      number({
        default: 0,
        range: [-14, 14],
        strict: true,
        unit: 'hours',
        description:
          'How far `hour` is ahead of UTC, with any summer time. Left out, it is the longitude over 15, rounded.',
      }),
    ),
  },
  { latitude: 35.2, longitude: -97.4, date: '2024-05-25', utcOffsetHours: -5 },
);

export const clock = group('The time of day, and the path of the sun.', {
  hour: number({
    default: 16.6,
    range: hours,
    unit: 'hours',
    description: 'The time of day at time 0. Half past four in the afternoon is 16.5.',
  }),
  hoursPerSecond: number({
    default: 0,
    range: [-24, 24],
    unit: 'hours/s',
    description: 'How fast the day passes. At 0 the sun stands still, and 0.000278 is real time.',
  }),
  paced: boolean({
    default: false,
    description: 'Runs the clock three times slower around sunrise and sunset. A whole day takes as long as before.',
  }),
  place: optional(place),
  dawn: number({ default: 6, range: hours, unit: 'hours', description: 'When the sun rises, without `place`.' }),
  dusk: number({ default: 18, range: hours, unit: 'hours', description: 'When the sun sets, without `place`.' }),
  sunYawDegrees: number({
    default: 0,
    range: [-360, 360],
    unit: 'degrees',
    description: 'Turns the path of the sun clockwise from above, without `place`. At 0 it sets due west, at 90 north.',
  }),
});

export type Clock = ValueOf<typeof clock>;
export type Place = ValueOf<typeof place>;

/** Days from 1970-01-01 to a date written as year-month-day. Undefined if there is no such date. */
export function dayOf(date: string): number | undefined {
  const [year = NaN, month = NaN, day] =
    /^\s*(\d{4})[-/.](\d\d?)[-/.](\d\d?)\s*$/.exec(date)?.slice(1).map(Number) ?? [];
  const moment = new Date(Date.UTC(year, month - 1, day));
  const exists = moment.getUTCMonth() === month - 1 && year >= yearRange[0] && year <= yearRange[1];
  return exists ? moment.getTime() / 86_400_000 : undefined;
}

/** As written, or else that of the nautical time zone. */
export function utcOffsetOf({ utcOffsetHours, longitude }: Place): number {
  return utcOffsetHours ?? Math.round(longitude / 15) + 0;
}
