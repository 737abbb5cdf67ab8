import { color, group, number, unitRange } from '../field';
import { stormExtent, stormPoint } from './storm-space';

const glow = group('A steady light inside the storm, shaped like an ellipsoid.', {
  intensity: number({
    default: 0.05,
    range: unitRange,
    description: 'Brightness of the glow. From 0.02 to 0.08 the storm looks lit from inside.',
  }),
  color: color({ default: [0.4, 0.7, 0.75], description: 'Colour of the glow.' }),
  center: stormPoint(
    [0, 0, 0.2],
    'Middle of the glow, measured from the axis of the storm and the bottom of the cloud layer.',
  ),
  extent: stormExtent([0.15, 0.15, 0.14], 'How far the glow reaches from its middle along each axis.'),
});

export const lighting = group('The colour of the cloud, and the light that it gives off.', {
  baseColor: color({ default: [1, 1, 1], description: 'Tints the light that the cloud scatters.' }),
  undersideVisibility: number({
    default: 0.4,
    range: unitRange,
    description: 'Brightens the light that reaches the base, so that its detail shows. It adds none in the dark.',
  }),
  brimColor: color({ default: [1, 1, 1], description: 'Colour of the light given off by the outer brim.' }),
  brimIntensity: number({ default: 0, range: unitRange, description: 'How much light the outer brim gives off.' }),
  glow,
});
