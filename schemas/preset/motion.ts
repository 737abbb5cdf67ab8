import { boolean, choice, group, list, number, unitRange, type NumberField, type ValueOf } from '../field';

export const ringEndRange = [0.01, 0.99] as const;

const innermostRing = { end: 0.1, speed: 3, skew: 140 };
const defaultRings = [
  innermostRing,
  { end: 0.22, speed: 2.4, skew: 96 },
  { end: 0.36, speed: 1.8, skew: 60 },
  { end: 0.54, speed: 1.25, skew: 34 },
  { end: 0.74, speed: 0.75, skew: 16 },
  { end: 1, speed: 0.35, skew: 0 },
];

const ring = group(
  'A band of the storm that turns at one speed.',
  {
    end: number({
      default: innermostRing.end,
      range: ringEndRange,
      unit: 'anvil radii',
      description:
        'Outer radius, at least 0.01 beyond that of the ring before. ' +
        'Leave it out of the last ring, which ends at `motion.radiusScale`.',
    }),
    speed: number({
      default: innermostRing.speed,
      range: [0, 360],
      unit: 'degrees per second',
      description: 'How fast the ring turns. At 3 a turn takes two minutes.',
      adviceBelowRange: 'To turn the other way, change "shape.clockwise".',
    }),
    skew: number({
      default: innermostRing.skew,
      range: [-720, 720],
      unit: 'degrees',
      description: 'A fixed twist at the middle of the ring, blended into its neighbours. It stays with motion off.',
    }),
  },
  { end: 0.5, speed: 1.5, skew: 40 },
);

function bandMultiplier(value: number, band: string): NumberField {
  return number({ default: value, range: [0, 4], description: `How fast ${band} turns, relative to its ring.` });
}

export const motion = group('The rotation of the storm. It turns the noise inside an outline that stays still.', {
  enabled: boolean({ default: true, description: 'Whether the rings turn.' }),
  strength: number({ default: 1, range: unitRange, description: 'How much of the rotation is applied.' }),
  timeScale: number({ default: 1, range: [0, 1000], description: 'Multiplies the speed of every ring.' }),
  rings: list({
    item: ring,
    length: [1, defaultRings.length],
    defaultLength: defaultRings.length,
    defaultsAt: (index) => defaultRings[index] ?? {},
    description: 'The rings, innermost first. A key left out of a ring comes from the default ring in the same place.',
  }),
  boundaryOverlap: number({
    default: 0.04,
    range: [0, 0.2],
    unit: 'anvil radii',
    description: 'Width of the band in which neighbouring rings mix. It acts as at most 90% of the narrowest ring.',
  }),
  transition: choice({
    default: 'resultBlend',
    choices: {
      resultBlend: 'Samples the noise for both rings and mixes the densities.',
      speedBlend: 'Mixes the two angles and samples the noise once.',
      jitteredBoundary: 'Gives each small cell to one ring or the other, and samples the noise once.',
    },
    description: 'How rings mix where they overlap.',
  }),
  radiusScale: number({
    default: 1,
    range: [0, 2],
    unit: 'anvil radii',
    description: 'Where the last ring ends. Nothing turns beyond it, even inside another ring.',
  }),
  radialFeather: number({
    default: 0.08,
    range: [0, 0.5],
    unit: 'anvil radii',
    description: 'The distance over which rotation dies away toward `radiusScale`.',
  }),
  heightMin: number({
    default: 0,
    range: unitRange,
    unit: 'local height',
    description: 'Bottom of the part that turns.',
  }),
  heightMax: number({
    default: 0.62,
    range: unitRange,
    unit: 'local height',
    description: 'Top of the part that turns.',
  }),
  heightFeather: number({
    default: 0.08,
    range: [0.001, 0.5],
    unit: 'local height',
    description: 'The distance over which rotation builds up above `heightMin` and dies away below `heightMax`.',
  }),
  carrierMultiplier: bandMultiplier(1, 'the coarse noise'),
  erosionMultiplier: bandMultiplier(1.08, 'the fine erosion noise'),
  curlMultiplier: bandMultiplier(1.12, 'the curl noise'),
  shearGain: number({
    default: 0.6,
    range: [0, 2],
    description: 'A further fixed twist that is strongest on the axis and gone at `radiusScale`.',
  }),
});

export type Motion = ValueOf<typeof motion>;
export type Ring = ValueOf<typeof ring>;
