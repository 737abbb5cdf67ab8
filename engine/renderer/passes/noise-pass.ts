import { blueNoiseSide, blueNoiseTexels } from '../blue-noise';
import type { Context } from '../gpu/context';
import type { Kernel } from '../gpu/kernel';
import type { Recorder } from '../gpu/recorder';
import { noiseRecipes, noiseTypes, type NoiseRecipe } from '../noise-recipes';

/** Makes the noise textures, once. */
export class NoisePass {
  static async create(context: Context): Promise<NoisePass> {
    return new NoisePass(context, await context.kernel('noise', 'bake'));
  }

  private constructor(
    private readonly context: Context,
    private readonly bake: Kernel,
  ) {
    const size: [number, number] = [blueNoiseSide, blueNoiseSide];
    const blue = context.memory.image('blue noise', 'rgba8unorm', size, { usage: GPUTextureUsage.COPY_DST });
    context.device.queue.writeTexture(
      { texture: blue.texture },
      blueNoiseTexels(),
      { bytesPerRow: 4 * blueNoiseSide },
      size,
    );
    context.shared.blue_noise = blue;
  }

  encode(recorder: Recorder): void {
    for (const [name, recipe] of Object.entries(noiseRecipes)) this.encodeRecipe(recorder, name, recipe);
  }

  private encodeRecipe(recorder: Recorder, name: string, { resolution, seed, channels }: NoiseRecipe): void {
    const { memory, shared, work } = this.context;
    const recipe = this.context.structBuffer('NoiseRecipe');
    recipe.write({
      seed,
      channels: channels.map(({ type, invert, ...rest }) => ({
        ...rest,
        kind: noiseTypes.indexOf(type),
        invert: Number(invert),
      })),
    });
    const size: [number, number, number] = [resolution, resolution, resolution];
    const volume = memory.image(name, 'rgba16float', size, { kind: '3d' });
    recorder.dispatch('noise', this.bake, size, { recipe: recipe.buffer, noise_out: volume });
    shared[name] = volume;
    work.noiseBakes++;
  }
}
