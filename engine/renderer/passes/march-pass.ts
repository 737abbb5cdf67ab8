import type { FrameShape } from '../frame-shape';
import type { Context } from '../gpu/context';
import type { Image } from '../gpu/memory';
import type { Recorder } from '../gpu/recorder';
import { Sized } from '../gpu/sized';
import { Builds, type BuildName } from './builds';

/** One texel for each ray of a frame. */
export type Marched = Record<'traces' | 'motion', Image>;

/** Marches one pixel of each block. */
export class MarchPass {
  readonly builds: Builds;
  private readonly outputs;

  constructor(context: Context) {
    const { memory } = context;
    this.builds = new Builds(context, 'march', 'march', ['oneStorm']);
    this.outputs = new Sized(memory, (width: number, height: number) => ({
      traces: memory.image('traces', 'rgba32uint', [width, height]),
      motion: memory.image('motion', 'rgba16float', [width, height]),
    }));
  }

  encode(recorder: Recorder, { blocks, slabRows, quality }: FrameShape, build: BuildName): Marched {
    this.outputs.fit(...blocks);
    const { traces, motion } = this.outputs.current;
    const own = { traces_out: traces, motion_out: motion };
    recorder.dispatchInSlabs('march', this.builds.get(build), blocks, slabRows / quality.stride, own);
    return this.outputs.current;
  }
}
