import { boolean, group, image, number, unitRange, vector, type Range, type ValueOf, type Vec2 } from '../field';
import { worldRange } from './world';

const sideRange: Range = [100, 1_000_000];
const heights: Range = [0, 9000];

export const terrain = group('The ground: a plain at Z = 0 with hills on it, or a height image.', {
  hills: number({ default: 0, range: [0, 2000], unit: 'm', description: 'Height of the highest hills. 0 is flat.' }),
  hillShare: number({ default: 0.6, range: unitRange, description: 'The share of the land that is hilly.' }),
  seed: number({ default: 1, range: [0, 999_999], integer: true, description: 'Picks the hills and the farms.' }),
  image: image('A greyscale picture of heights with north at the top, in place of the hills. 16 bits avoid terraces.'),
  size: vector<Vec2>({
    default: [40_000, 40_000],
    ranges: [sideRange, sideRange],
    unit: 'm',
    description: 'The ground that `image` covers: west to east, south to north.',
  }),
  center: vector<Vec2>({
    default: [0, 0],
    ranges: [worldRange, worldRange],
    unit: 'm',
    description: 'Where the middle of `image` lies: east, north.',
  }),
  heightRange: vector<Vec2>({
    default: [0, 500],
    ranges: [heights, heights],
    labels: ['black', 'white'],
    unit: 'm',
    description: 'The heights that black and white stand for in `image`.',
  }),
  farms: boolean({ default: true, description: 'Whether farm buildings stand on the land, for scale.' }),
});

export type TerrainSettings = ValueOf<typeof terrain>;
