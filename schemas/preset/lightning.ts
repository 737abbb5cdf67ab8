import { boolean, color, curve, group, number, numbers, unitRange, vector } from '../field';
import type { Color, GroupField, Range, ValueOf, Vec2, VectorField } from '../field';
import { stormExtent, stormPoint } from './storm-space';

function emission(
  description: string,
  tint: Color,
  intensity: number,
): GroupField<{ color: Color; intensity: number }> {
  return group(description, {
    color: color({ default: tint, description: 'Colour of this part of the flash.' }),
    intensity: number({ default: intensity, range: [0, 20], description: 'Its brightness when the pulse is at 1.' }),
  });
}

function interval(ends: Vec2, range: Range, unit: string, description: string): VectorField<Vec2> {
  return vector({ default: ends, ranges: [range, range], labels: ['min', 'max'], unit, description });
}

const flash = group('The light inside the cloud: three emissions on one centre, all scaled by the pulse.', {
  center: stormPoint([0, 0, 0.22], 'Middle of the ring from which each sequence draws the place of its flash.'),
  extent: stormExtent([0.45, 0.45, 0.22], 'How far the body of the flash reaches along each axis.'),
  haloExtent: stormExtent([1.1, 1.1, 0.6], 'How far the halo reaches along each axis.'),
  core: emission('The very middle of the flash.', [1, 0.95, 0.9], 2),
  body: emission('The main light of the flash.', [0.6, 0.6, 1], 1),
  halo: emission('A wide, faint light around the flash.', [0.42, 0.4, 1], 0.3),
});

export const lightning = group('Sequences of flashes inside the cloud, with bolts to the ground.', {
  enabled: boolean({ default: true, description: 'Whether sequences start by themselves.' }),
  duration: number({ default: 1, range: [0.05, 60], unit: 's', description: 'Length of one sequence.' }),
  repeatDelay: interval([3, 9], [0, 3600], 's', 'The shortest and longest pause between sequences.'),
  pulse: curve({
    default: [
      [0, 1, 'linear'],
      [0.18, 0.05, 'linear'],
      [0.22, 0.9, 'linear'],
      [0.42, 0.2, 'linear'],
      [0.58, 0.4, 'linear'],
      [1, 0, 'linear'],
    ],
    description: 'Brightness of the flash from the start of a sequence (x = 0) to its end (x = 1).',
  }),
  flash,
  strikeTimes: numbers({
    default: [0.2],
    range: unitRange,
    length: [0, 16],
    unit: 'share of the sequence',
    description: 'When ground strikes are cued. `[]` keeps the lightning inside the cloud.',
  }),
  strikeProbability: number({ default: 0.6, range: unitRange, description: 'The chance that a cue makes a bolt.' }),
  strikeRadius: interval(
    [0.1, 0.6],
    [0, 4],
    'body radii',
    'The inner and outer radius of the ring around `flash.center` in which flash and bolt are placed.',
  ),
  strikeTilt: number({
    default: 0.25,
    range: [0, 2],
    description: 'Sideways lean of a bolt as a share of its drop: 0.25 is 250 m over 1 km.',
  }),
});

export type Lightning = ValueOf<typeof lightning>;
