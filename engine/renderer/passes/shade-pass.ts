import type { FrameShape } from '../frame-shape';
import type { Context } from '../gpu/context';
import type { Image } from '../gpu/memory';
import type { Recorder } from '../gpu/recorder';
import { Sized } from '../gpu/sized';
import { Builds, type BuildName } from './builds';
import type { Marched } from './march-pass';

/** One texel for each block: a sample of the cloud layer, of its response to lightning, and its motion and distance. */
export type Samples = Record<'samples' | 'responses' | 'motion', Image>;

/** Lights the points that the march picked in the storms, and joins them to the cloudscape. */
export class ShadePass {
  readonly builds: Builds;
  private readonly outputs;

  constructor(context: Context) {
    const { memory } = context;
    this.builds = new Builds(context, 'shade', 'shade', ['oneStorm', 'directLight']);
    this.outputs = new Sized(memory, (width: number, height: number) => ({
      samples: memory.image('samples', 'rgba16float', [width, height]),
      responses: memory.image('responses', 'rgba16float', [width, height]),
      motion: memory.image('motion', 'rgba16float', [width, height]),
    }));
  }

  encode(
    recorder: Recorder,
    { blocks, slabRows, quality }: FrameShape,
    build: BuildName,
    storms: Marched,
    cloudscape: Image,
  ): Samples {
    this.outputs.fit(...blocks);
    const { samples, responses, motion } = this.outputs.current;
    recorder.dispatchInSlabs('shade', this.builds.get(build), blocks, slabRows / quality.stride, {
      storm_traces: storms.traces,
      storm_motion: storms.motion,
      cloudscape,
      samples_out: samples,
      responses_out: responses,
      motion_out: motion,
    });
    return this.outputs.current;
  }
}
