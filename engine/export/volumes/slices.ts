/** A volume's density as a dense stack of slices. */
import type { Box } from '../../runtime/storm-extent';
import type { ExportContext } from '../format';
import { BrickSampler, brickSide, voxelChannels, type Brick } from './brick-sampler';
import { cubesIn } from './cubes';
import type { Volume } from './volume';

/** The bits of the half float 1. Those of every density are no more. */
const halfOne = 0x3c00;

/** What to store for each density, by the bits of its half float. */
export function texelTable(texelOf: (density: number, bits: number) => number): Uint16Array {
  return Uint16Array.from({ length: halfOne + 1 }, (_, bits) => {
    const [exponent, fraction] = [bits >> 10, bits & 1023];
    return Math.round(texelOf((exponent > 0 ? 1024 + fraction : 2 * fraction) * 2 ** (exponent - 25), bits));
  });
}

export const rootByte = (density: number): number => 255 * Math.sqrt(density);

/** Each slice along z, with x running fastest. The volume's range must start at 0, 0, 0. */
export async function* slicesOf(
  volume: Volume,
  table: Uint16Array,
  context: ExportContext,
): AsyncGenerator<Uint16Array<ArrayBuffer>> {
  const [width, height, depth] = volume.range.high;
  const sampler = await BrickSampler.open(volume, context);
  try {
    for (let first = 0; first < depth; first += brickSide) {
      const count = Math.min(brickSide, depth - first);
      const slices = Array.from({ length: count }, () => new Uint16Array(width * height));
      const slab: Box = { low: [0, 0, first], high: [width, height, first + count] };
      await sampler.sample(
        cubesIn(volume.ranges, slab, brickSide),
        (brick) => slices.forEach((slice, z) => copyLayer(brick, z, table, slice, width)),
        (share) => context.progress((first + share * count) / depth),
      );
      yield* slices;
    }
  } finally {
    sampler.close();
  }
}

function copyLayer(
  { index: [left, top], voxels }: Brick,
  z: number,
  table: Uint16Array,
  slice: Uint16Array,
  width: number,
): void {
  const [across, down] = [Math.min(brickSide, width - left), Math.min(brickSide, slice.length / width - top)];
  for (let y = 0; y < down; y++) {
    for (let x = 0; x < across; x++) {
      const half = voxels[voxelChannels * ((x * brickSide + y) * brickSide + z)] as number;
      slice[(top + y) * width + left + x] = table[half] as number;
    }
  }
}
