import type { FrameShape } from '../frame-shape';
import type { Context } from '../gpu/context';
import type { Image } from '../gpu/memory';
import type { Recorder } from '../gpu/recorder';
import { Sized } from '../gpu/sized';
import { LitKernels } from './lit-kernels';

/** One texel for each ray of a frame. */
export type Marched = Record<'samples' | 'motion', Image>;

/** Marches one pixel of each block. */
export class MarchPass {
  readonly kernels: LitKernels;
  private readonly outputs;

  constructor(context: Context) {
    const { memory } = context;
    this.kernels = new LitKernels(context, 'march', 'march');
    this.outputs = new Sized(memory, (width: number, height: number) => ({
      samples: memory.image('samples', 'rgba16float', [width, height]),
      motion: memory.image('motion', 'rgba16float', [width, height]),
    }));
  }

  encode(recorder: Recorder, { blocks, slabRows, quality }: FrameShape): Marched {
    this.outputs.fit(...blocks);
    const { samples, motion } = this.outputs.current;
    const own = { samples_out: samples, motion_out: motion };
    recorder.dispatchInSlabs('march', this.kernels.for(quality), blocks, slabRows / quality.stride, own);
    return this.outputs.current;
  }
}
