import type { FrameShape } from '../frame-shape';
import type { Context } from '../gpu/context';
import type { Image } from '../gpu/memory';
import type { Recorder } from '../gpu/recorder';
import { Sized } from '../gpu/sized';
import { Builds, type BuildName } from './builds';

/** Lights the points that the march picked. */
export class ShadePass {
  readonly builds: Builds;
  private readonly output;

  constructor(context: Context) {
    const { memory } = context;
    this.builds = new Builds(context, 'shade', 'shade', ['oneStorm', 'directLight']);
    this.output = new Sized(memory, (width: number, height: number) => ({
      samples: memory.image('samples', 'rgba16float', [width, height]),
      responses: memory.image('responses', 'rgba16float', [width, height]),
    }));
  }

  /** Returns one sample of the cloud layer for each block and, while there is lightning, one of its response. */
  encode(
    recorder: Recorder,
    { blocks, slabRows, quality }: FrameShape,
    build: BuildName,
    traces: Image,
  ): Record<'samples' | 'responses', Image> {
    this.output.fit(...blocks);
    const { samples, responses } = this.output.current;
    const own = { traces, samples_out: samples, responses_out: responses };
    recorder.dispatchInSlabs('shade', this.builds.get(build), blocks, slabRows / quality.stride, own);
    return this.output.current;
  }
}
