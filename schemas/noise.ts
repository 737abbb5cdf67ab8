import { boolean, choice, group, list, number, vector, type Range, type ValueOf, type Vec2 } from './field';

export const shortestNoiseSide = 8;
export const longestNoiseSide = (dimensions: number): number => (dimensions === 2 ? 4096 : 256);
/** The most cells across a tile. Each needs two texels. */
export const finestCells = (resolution: number): number => Math.floor(resolution / 2);
export const noiseLevelRange: Range = [-1, 2];

/** What a storm does with each of its three noises. */
export const noiseRoles = {
  shape: 'Three sizes of billow in red, green and blue. Alpha places the lobes of the outline, mammatus and rain.',
  detail: 'Three sizes of bump, in red, green and blue, that erode the surface. Red also shapes the mammatus.',
  curl: 'A direction around 0.5, in red, green and blue, that swirls the detail.',
};
export type NoiseRole = keyof typeof noiseRoles;
export const noiseRoleNames = Object.keys(noiseRoles) as NoiseRole[];

export const noiseChannel = group(
  'One channel of the texture.',
  {
    type: choice({
      default: 'perlin',
      choices: {
        perlin: 'Soft hills and hollows.',
        worley: 'Cells: the squared distance to the nearest of scattered points. Inverted, it is round caps.',
        perlinWorley: 'Round billows, which Perlin noise swells in some places and starves in others.',
        curl: 'One part of a swirling flow: x in the first channel, y in the second and z in the third.',
      },
      description: 'The pattern.',
    }),
    frequency: number({
      default: 4,
      range: [1, finestCells(longestNoiseSide(2))],
      unit: 'cells',
      description: 'How many features lie across the tile in the first octave. Only a whole number can tile.',
    }),
    octaves: number({
      default: 1,
      range: [1, 8],
      integer: true,
      description: 'How many copies of the pattern are summed, each twice as fine as the last.',
    }),
    gain: number({ default: 0.5, range: [0, 1], description: 'The strength of each octave, as a share of the last.' }),
    range: vector<Vec2>({
      default: [0, 1],
      ranges: [noiseLevelRange, noiseLevelRange],
      labels: ['low', 'high'],
      unit: 'values of the pattern',
      description: 'The values that become 0 and 1. Those outside are clamped. A storm expects a mean near 0.5.',
    }),
    invert: boolean({ default: false, description: 'Swaps 0 and 1, after `range`.' }),
  },
  { type: 'perlinWorley', frequency: 4, range: [0.3, 1.1] },
);

export const noiseFields = group(
  'A recipe for a 2D or 3D texture that tiles. A preset can use it in place of the noise that its storm is made of.',
  {
    dimensions: number({
      default: 3,
      range: [2, 3],
      integer: true,
      description: '3 for a volume, and 2 for a square.',
    }),
    resolution: number({
      default: 64,
      range: [shortestNoiseSide, longestNoiseSide(2)],
      integer: true,
      limited: true,
      unit: 'texels',
      description: `The length of a side. That of a volume is at most ${longestNoiseSide(3)}.`,
    }),
    seed: number({ default: 1, range: [0, 0xffff_ffff], integer: true, description: 'Picks the random pattern.' }),
    previewAs: choice({
      default: 'shape',
      choices: noiseRoles,
      description: 'Which noise of the default storm this file replaces when it is shown without a preset.',
    }),
    channels: list({
      item: noiseChannel,
      length: [1, 4],
      defaultLength: 1,
      defaultsAt: () => ({}),
      description: 'Red, green, blue and alpha, in that order. A storm reads 0.5 from any that are left out.',
    }),
  },
  {
    resolution: 96,
    channels: [
      ...[4, 9, 19].map((frequency) => ({ ...noiseChannel.example, frequency })),
      { type: 'perlin', frequency: 3, octaves: 3, range: [0.2, 0.8] },
    ],
  },
);

export type Noise = ValueOf<typeof noiseFields>;
export type NoiseChannel = ValueOf<typeof noiseChannel>;

export const noiseChannelNames = ['Red', 'Green', 'Blue', 'Alpha'] as const;
