import { timeRange } from '../cues';
import { group, list, number, optional, reference, type ValueOf } from '../field';
import { fairWeather } from '../weather/fair';

const front = group(
  'Brings the weather in behind a straight line that moves across the map, in place of `blendSeconds`.',
  {
    bearingDegrees: number({
      default: 90,
      range: [-360, 360],
      unit: 'degrees',
      description: 'Where the front is heading, clockwise from north: 90 comes from the west and moves east.',
    }),
    speed: number({ default: 200, range: [0.1, 20_000], unit: 'm/s', description: 'How fast it moves.' }),
    width: number({
      default: 10_000,
      range: [100, 500_000],
      unit: 'm',
      description: 'The distance over which one weather turns into the other.',
    }),
  },
  { bearingDegrees: 90, speed: 200, width: 10_000 },
);

export const weatherChange = group(
  'A weather, and how it arrives.',
  {
    time: number({
      default: 0,
      range: timeRange,
      unit: 's',
      description: 'When the blend starts, or when the middle of the front crosses the origin.',
    }),
    preset: reference({ kind: 'weather', default: fairWeather, builtin: 'builtin:fair', description: 'The weather.' }),
    blendSeconds: number({
      default: 10,
      range: timeRange,
      unit: 's',
      description: 'How long the blend takes. The first weather at time 0 is there from the start.',
    }),
    front: optional(front),
  },
  { time: 0, preset: 'builtin:overcast' },
);

export const weatherChanges = list({
  item: weatherChange,
  length: [0, 64],
  defaultLength: 1,
  defaultsAt: () => ({}),
  description: 'The weather over time. Until the first entry arrives it is `builtin:fair`.',
});

export type WeatherChange = ValueOf<typeof weatherChange>;
