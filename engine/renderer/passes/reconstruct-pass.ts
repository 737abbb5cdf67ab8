import type { FrameShape } from '../frame-shape';
import type { Context } from '../gpu/context';
import type { Kernel } from '../gpu/kernel';
import type { Image } from '../gpu/memory';
import type { Recorder } from '../gpu/recorder';
import { Sized } from '../gpu/sized';

/** In the order of the reconstruct shader's `channel`. */
const layerNames = ['cloud layer', 'lightning response'] as const;

/** Keeps one full-size layer, in two textures that take turns as the history. They are made when first needed. */
export class ReconstructPass {
  private readonly layers;
  private isSwapped = false;

  constructor(
    private readonly context: Context,
    private readonly kernel: Kernel,
    private readonly name: (typeof layerNames)[number],
  ) {
    const { memory } = context;
    this.layers = new Sized(memory, (width: number, height: number) => ({
      first: memory.image(name, 'rgba16float', [width, height]),
      second: memory.image(name, 'rgba16float', [width, height]),
    }));
  }

  /** Returns the new layer, and the old one, which is free for other use until the next frame. */
  encode(
    recorder: Recorder,
    { size, blocks }: FrameShape,
    samples: Image,
    motion: Image,
  ): Record<'layer' | 'spare', Image> {
    this.layers.fit(...size);
    const { first, second } = this.layers.current;
    this.isSwapped = !this.isSwapped;
    const [history, layer_out] = this.isSwapped ? [first, second] : [second, first];
    const channel = this.context.memory.index(layerNames.indexOf(this.name));
    recorder.dispatch('reconstruct', this.kernel, blocks, { samples, motion, history, layer_out, channel });
    return { layer: layer_out, spare: history };
  }
}
