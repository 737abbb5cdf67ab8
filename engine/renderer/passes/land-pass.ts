import type { Context } from '../gpu/context';
import type { Kernel } from '../gpu/kernel';
import type { Image } from '../gpu/memory';
import type { Recorder } from '../gpu/recorder';

/** Metres after which the land repeats. `LAND_PERIOD` in the ground shader matches it. */
export const landPeriod = 51_200;

const levels = 10;
const side = 2 ** (levels - 1);

/** Paints the map of fields, once. */
export class LandPass {
  static async create(context: Context): Promise<LandPass> {
    return new LandPass(context, await context.kernels('land', ['paint', 'reduce']));
  }

  private readonly map: Image;

  private constructor(
    context: Context,
    private readonly kernels: Record<'paint' | 'reduce', Kernel>,
  ) {
    this.map = context.memory.image('land', 'rgba8unorm', [side, side], { mipLevelCount: levels });
    context.shared.land_map = this.map;
  }

  encode(recorder: Recorder): void {
    const { texture } = this.map;
    const level = (baseMipLevel: number): Image => ({
      texture,
      view: texture.createView({ baseMipLevel, mipLevelCount: 1 }),
    });
    recorder.dispatch('land', this.kernels.paint, [side, side], { land_out: level(0) });
    for (let mip = 1; mip < levels; mip++) {
      recorder.dispatch('land', this.kernels.reduce, [side >> mip, side >> mip], {
        finer: level(mip - 1),
        land_out: level(mip),
      });
    }
  }
}
