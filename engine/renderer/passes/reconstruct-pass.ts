import type { Change } from '../accumulation';
import type { FrameShape } from '../frame-shape';
import type { Context } from '../gpu/context';
import type { Kernel } from '../gpu/kernel';
import type { Image } from '../gpu/memory';
import type { Recorder } from '../gpu/recorder';
import type { Samples } from './shade-pass';

/** In the order of the reconstruct shader's `channel`. */
const channels = ['cloud', 'response'] as const;

export type Changes = Partial<Record<(typeof channels)[number], Change>>;

/** `spare` is free for other use until the next frame. */
export type Layers = Record<'cloud' | 'spare', Image> & { response?: Image };

/** Keeps the full-size cloud layer and its response to lightning. Each in turn is rebuilt into one spare texture. */
export class ReconstructPass {
  static async create(context: Context): Promise<ReconstructPass> {
    return new ReconstructPass(context, await context.kernels('reconstruct', ['settle', 'follow']));
  }

  private layers?: Layers;

  private constructor(
    private readonly context: Context,
    private readonly kernels: Record<'settle' | 'follow', Kernel>,
  ) {}

  /** The response is made, and rebuilt, only if it is given a change. */
  encode(
    recorder: Recorder,
    { size, blocks }: FrameShape,
    { samples, responses, motion }: Samples,
    changes: Changes,
  ): Layers {
    const { memory } = this.context;
    const newLayer = (): Image => memory.image('layer', 'rgba16float', size);
    if (this.layers?.cloud.texture.width !== size[0] || this.layers.cloud.texture.height !== size[1]) {
      memory.free(...Object.values(this.layers ?? {}));
      this.layers = { cloud: newLayer(), spare: newLayer() };
    }
    const { layers, kernels } = this;
    channels.forEach((name, index) => {
      if (!changes[name]) return;
      const [history, layer_out] = [layers[name] ?? newLayer(), layers.spare];
      recorder.dispatch('reconstruct', changes[name] === 'motion' ? kernels.follow : kernels.settle, blocks, {
        samples: name === 'cloud' ? samples : responses,
        motion,
        history,
        layer_out,
        channel: memory.index(index),
      });
      [layers[name], layers.spare] = [layer_out, history];
    });
    return layers;
  }
}
