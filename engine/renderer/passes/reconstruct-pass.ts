import type { FrameShape } from '../frame-shape';
import type { Context } from '../gpu/context';
import type { Kernel } from '../gpu/kernel';
import type { Image } from '../gpu/memory';
import type { Recorder } from '../gpu/recorder';
import { Sized } from '../gpu/sized';

/** Keeps the full-size cloud layer, in two textures that take turns as the history. */
export class ReconstructPass {
  static async create(context: Context): Promise<ReconstructPass> {
    return new ReconstructPass(context, await context.kernel('reconstruct', 'reconstruct'));
  }

  private readonly layers;
  private isSwapped = false;

  private constructor(
    { memory }: Context,
    private readonly kernel: Kernel,
  ) {
    this.layers = new Sized(memory, (width: number, height: number) => ({
      first: memory.image('cloud layer', 'rgba16float', [width, height]),
      second: memory.image('cloud layer', 'rgba16float', [width, height]),
    }));
  }

  /** Returns the new cloud layer. */
  encode(recorder: Recorder, { size, blocks }: FrameShape, samples: Image, motion: Image): Image {
    this.layers.fit(...size);
    const { first, second } = this.layers.current;
    this.isSwapped = !this.isSwapped;
    const [history, layer_out] = this.isSwapped ? [first, second] : [second, first];
    recorder.dispatch('reconstruct', this.kernel, blocks, { samples, motion, history, layer_out });
    return layer_out;
  }
}
