import type { FrameShape } from '../frame-shape';
import type { Context } from '../gpu/context';
import type { Kernel } from '../gpu/kernel';
import type { Image } from '../gpu/memory';
import type { Recorder } from '../gpu/recorder';
import { Sized } from '../gpu/sized';

/** One texel for each ray of a frame. */
export type Marched = Record<'traces' | 'motion', Image>;

/** Marches one pixel of each block. */
export class MarchPass {
  static async create(context: Context): Promise<MarchPass> {
    return new MarchPass(context, await context.kernel('march', 'march'));
  }

  private readonly outputs;

  private constructor(
    { memory }: Context,
    private readonly kernel: Kernel,
  ) {
    this.outputs = new Sized(memory, (width: number, height: number) => ({
      traces: memory.image('traces', 'rgba32uint', [width, height]),
      motion: memory.image('motion', 'rgba16float', [width, height]),
    }));
  }

  encode(recorder: Recorder, { blocks, slabRows, quality }: FrameShape): Marched {
    this.outputs.fit(...blocks);
    const { traces, motion } = this.outputs.current;
    const own = { traces_out: traces, motion_out: motion };
    recorder.dispatchInSlabs('march', this.kernel, blocks, slabRows / quality.stride, own);
    return this.outputs.current;
  }
}
