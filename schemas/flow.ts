import { boolean, choice, group, image, number, points, strokes, unitRange, vector } from './field';
import type { GroupField, Range, ValueOf, Vec3, Vec4 } from './field';
import type { FlowImage } from './paint/image';
import type { Strokes } from './paint/strokes';

export const flowLayerNames = ['lower', 'middle', 'upper'] as const;
export type FlowLayerName = (typeof flowLayerNames)[number];

/** No direction and no speed. */
export const stillAir: Vec4 = [0.5, 0.5, 0.5, 0];

export const highestResolution = 2048;
const displacementRange: Range = [0, 20_000];

export const flowStroke = group(
  'One stroke of the brush.',
  {
    mode: choice({
      default: 'drag',
      choices: {
        drag: 'Paints a wind along the stroke, with `strength` and `vertical`.',
        fixed: 'Paints `rgba`, whichever way the stroke goes.',
        erase: 'Paints still air.',
      },
      description: 'What the brush does.',
    }),
    radius: number({
      default: 0.07,
      range: [0.002, 0.5],
      unit: 'share of the side of the layer',
      description: 'Radius of the brush.',
    }),
    strength: number({ default: 0.75, range: unitRange, description: 'The speed that `drag` paints.' }),
    opacity: number({ default: 0.35, range: unitRange, description: 'How much one stroke covers what is under it.' }),
    vertical: number({
      default: 0,
      range: [-1, 1],
      description: 'The upward part of the direction that `drag` paints: 1 is straight up, and -1 straight down.',
    }),
    rgba: vector<Vec4>({
      default: [1, 0.5, 0.5, 0.75],
      ranges: [unitRange, unitRange, unitRange, unitRange],
      labels: ['r', 'g', 'b', 'a'],
      unit: 'east, north and up around 0.5; speed',
      description: 'The texel that `fixed` paints.',
    }),
    points: points('The path of the brush, from the south-west corner (0, 0) to the north-east one (1, 1).'),
  },
  {
    opacity: 1,
    points: [
      [0.5, 0.1],
      [0.5, 0.5],
    ],
  },
);

export const flowStrokes = strokes({
  item: flowStroke,
  description: 'Paint, replayed in order over the image.',
  brushOf({ mode, radius, strength, opacity, vertical, rgba }) {
    const level = Math.sqrt(1 - vertical ** 2);
    const paints: Record<typeof mode, Vec4> = {
      drag: [level, level, vertical, strength],
      fixed: rgba,
      erase: stillAir,
    };
    return { surface: 0, tip: mode === 'drag' ? 'aimed' : 'soft', radius, opacity, paint: paints[mode] };
  },
});

const layer: GroupField<FlowLayer> = group('A square of wind over the storm, two anvil radii wide, with north up.', {
  image: image('A picture to start from. Red, green and blue are a direction (east, north, up), and alpha the speed.'),
  strokes: flowStrokes,
});

export const flowFields = group(
  'A painted wind in three layers. It moves the cloud on top of the rings, and its upper layer steers the anvil.',
  {
    enabled: boolean({ default: true, description: 'Whether the flow map acts.' }),
    resolution: number({
      default: 256,
      range: [32, highestResolution],
      integer: true,
      unit: 'texels',
      description: 'Side of each layer. Strokes do not depend on it.',
    }),
    layerHeights: vector<Vec3>({
      default: [0.15, 0.5, 0.85],
      ranges: [unitRange, unitRange, unitRange],
      labels: [...flowLayerNames],
      unit: 'share of the cloud layer',
      description: 'The heights at which the lower, middle and upper layer act alone. They blend in between.',
    }),
    strength: vector<Vec3>({
      default: [2000, 2000, 800],
      ranges: [displacementRange, displacementRange, displacementRange],
      labels: ['east', 'north', 'up'],
      unit: 'm',
      description: 'The largest displacement of the cloud: east, north, up.',
    }),
    cycleSeconds: number({
      default: 30,
      range: [0.1, 3600],
      unit: 's',
      description: 'Period of the cross-fade that keeps the displacement bounded. A shorter one is a faster wind.',
    }),
    layers: group('The three layers.', { lower: layer, middle: layer, upper: layer }),
  },
  { layers: { lower: { strokes: [flowStroke.example] } } },
);

export interface FlowLayer {
  image?: FlowImage;
  strokes: Strokes;
}
export type FlowMap = ValueOf<typeof flowFields>;

export const defaultFlow: FlowMap = flowFields.default;
