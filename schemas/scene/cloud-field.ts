import { choice, group, number, optional, packedList, unitRange, vector } from '../field';
import type { Range, ValueOf, Vec2, Vec3 } from '../field';
import { limits } from '../limits';
import { worldRange } from './world';

const altitudeRange: Range = [0, 15_000];
const seedRange: Range = [0, 999_999];

export const cloudInstance = group(
  'One cloud.',
  {
    position: vector<Vec3>({
      default: [0, 0, 1600],
      ranges: [worldRange, worldRange, altitudeRange],
      unit: 'm',
      description: 'The middle of its base at time 0: east, north, altitude.',
    }),
    size: number({ default: 1500, range: [50, 10_000], unit: 'm', description: 'About how wide it is.' }),
    type: choice({
      default: 'cumulus',
      choices: {
        cumulus: 'A heap with a flat base, about two thirds as tall as it is wide.',
        humilis: 'A low heap, about a third as tall as it is wide.',
        congestus: 'A tower, taller than it is wide.',
        stratocumulus: 'A lumpy raft.',
        fractus: 'Thin, torn shreds.',
      },
      description: 'Its shape.',
    }),
    seed: number({
      default: 0,
      range: seedRange,
      integer: true,
      description: 'Picks one shape of its type. At 0 its place in the list does.',
    }),
  },
  { position: [0, 5000, 1600], size: 1500, type: 'cumulus' },
);

export const cloudInstances = packedList({
  item: cloudInstance,
  length: [0, limits.clouds],
  description: 'Single clouds. They drift with the wind, and no storm clears them away.',
});

export const scatteredField = optional(
  group(
    'Cumulus scattered over a square. They drift with the wind, and evaporate near a storm.',
    {
      count: number({
        default: 10_000,
        range: [0, limits.clouds],
        integer: true,
        limited: true,
        description: 'How many clouds there are.',
      }),
      seed: number({ default: 1, range: seedRange, integer: true, description: 'Picks their places and shapes.' }),
      extent: number({ default: 200_000, range: [1000, 2_000_000], unit: 'm', description: 'The side of the square.' }),
      center: vector<Vec2>({
        default: [0, 0],
        ranges: [worldRange, worldRange],
        unit: 'm',
        description: 'The middle of the square at time 0: east, north.',
      }),
      altitude: number({ default: 1600, range: altitudeRange, unit: 'm', description: 'Altitude of their bases.' }),
      size: number({
        default: 800,
        range: [100, 2500],
        unit: 'm',
        description: 'The width of a typical cloud. A few are four times as wide. All shrink if they lack the room.',
      }),
      clustering: number({
        default: 0.6,
        range: unitRange,
        description: 'At 0 they spread evenly. At 1 they gather in groups, with clear sky between.',
      }),
      towers: number({
        default: 0.3,
        range: unitRange,
        description: 'The share of the large ones that are congestus.',
      }),
    },
    { count: 10_000, seed: 1, extent: 200_000 },
  ),
);

export type CloudInstance = ValueOf<typeof cloudInstance>;
export type CloudType = CloudInstance['type'];
export type ScatteredField = ValueOf<typeof scatteredField>;
