import type { Change } from '../accumulation';
import type { Frame } from '../frame';
import type { FrameShape } from '../frame-shape';
import type { Context, Need } from '../gpu/context';
import type { LazyKernel } from '../gpu/lazy-kernel';
import type { Image } from '../gpu/memory';
import type { Recorder } from '../gpu/recorder';
import { qualities } from '../quality';
import type { Samples } from './shade-pass';

/** In the order of the reconstruct shader's `channel`. */
const channels = ['cloud', 'response'] as const;

export type Changes = Partial<Record<(typeof channels)[number], Change>>;

/** `spare` is free for other use until the next frame. */
export type Layers = Record<'cloud' | 'spare', Image> & { response?: Image };

/** Keeps the full-size cloud layer and its response to lightning. Each in turn is rebuilt into one spare texture. */
export class ReconstructPass {
  private readonly settle;
  private readonly follow;
  private layers?: Layers;

  constructor(private readonly context: Context) {
    const followAt = (stride: number): LazyKernel => {
      const need = ({ request }: Frame): Need =>
        !request.isStill && qualities[request.quality].stride === stride ? 'now' : 'never';
      return context.lazyKernel('reconstruct', 'follow', need, { STRIDE: stride });
    };
    this.settle = context.lazyKernel('reconstruct', 'settle', ({ request }) => (request.isStill ? 'never' : 'now'));
    this.follow = { 3: followAt(3), 4: followAt(4) };
  }

  /** The response is made, and rebuilt, only if it is given a change. */
  encode(
    recorder: Recorder,
    { size, blocks, quality: { stride } }: FrameShape,
    { samples, responses, motion }: Samples,
    changes: Changes,
  ): Layers {
    const { memory } = this.context;
    const newLayer = (): Image => memory.image('layer', 'rgba16float', size);
    if (this.layers?.cloud.texture.width !== size[0] || this.layers.cloud.texture.height !== size[1]) {
      memory.free(...Object.values(this.layers ?? {}));
      this.layers = { cloud: newLayer(), spare: newLayer() };
    }
    const { layers } = this;
    channels.forEach((name, index) => {
      if (!changes[name]) return;
      const [history, layer_out] = [layers[name] ?? newLayer(), layers.spare];
      const kernel = changes[name] === 'motion' && stride !== 1 ? this.follow[stride] : this.settle;
      recorder.dispatch('reconstruct', kernel.get(), blocks, {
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
