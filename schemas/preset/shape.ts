import { boolean, group, number, unitRange } from '../field';

export const shape = group('The size and outline of the storm.', {
  radius: number({ default: 7500, range: [100, 100_000], unit: 'm', description: 'Radius of the body.' }),
  resolution: number({
    default: 512,
    range: [512, 2048],
    integer: true,
    unit: 'texels',
    description: 'Side of the two baked shape maps. Together they take 4 MiB of GPU memory at 512 and 64 MiB at 2048.',
  }),
  envelopeWidth: number({
    default: 0.3,
    range: [0.01, 1],
    unit: 'body radii',
    description: 'Width of the band in which the cloud fades out toward its rim.',
  }),
  envelopeFalloff: number({
    default: 1,
    range: [0.1, 8],
    description: 'Exponent on the fade at the rim. A higher one thins the cloud further in.',
  }),
  clockwise: boolean({ default: false, description: 'Turns every ring clockwise, as seen from above.' }),
  windDegrees: number({
    default: 80,
    range: [0, 360],
    unit: 'degrees',
    description: 'Where the wind carries the anvil, as a compass bearing: 0 is north and 90 is east.',
  }),
  coordinateScale: number({
    default: 1,
    range: [0.05, 20],
    description: 'Horizontal frequency of the noise. At 2 the billows are half as wide and the storm keeps its size.',
  }),
});

export const anvil = group('The flat sheet of cloud that spreads from the top of the storm.', {
  strength: number({ default: 1, range: unitRange, description: 'How much anvil there is. 0 removes it.' }),
  coverage: number({
    default: 1,
    range: [0.2, 1],
    unit: 'body radii',
    description:
      'How far the anvil spreads beyond the body. The anvil radius is `shape.radius` × (1 + `coverage`), ' +
      'and its outline is an ellipse stretched downwind.',
  }),
  depth: number({
    default: 1,
    range: unitRange,
    description: 'How far the anvil may hang down from the top of the cloud layer.',
  }),
  twistDegrees: number({
    default: 20,
    range: [-30, 30],
    unit: 'degrees',
    description: 'How far the top of the anvil is turned against its base.',
  }),
  twistStart: number({
    default: 0.35,
    range: [0, 0.9],
    unit: 'anvil height',
    description: 'The height within the anvil above which it twists.',
  }),
});

export const density = group('How thick the cloud is.', {
  amount: number({
    default: 0.05,
    range: unitRange,
    unit: '1/m',
    description: 'Extinction where the cloud is densest. At 0.05, 20 m of cloud lets 37% of the light through.',
  }),
  gamma: number({
    default: 1,
    range: [0.001, 4],
    description: 'Exponent on the density before erosion. Below 1 the cloud fills out, and above 1 it thins.',
  }),
  erosion: number({ default: 1, range: unitRange, description: 'How deeply fine noise eats into the edges.' }),
});
