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
      lights: memory.image('storm lights', 'rgba32uint', [width, height]),
    }));
  }

  /** Returns the light of the storms' cloud for each block. */
  encode(recorder: Recorder, { blocks, slabRows, quality }: FrameShape, build: BuildName, traces: Image): Image {
    this.output.fit(...blocks);
    const { lights } = this.output.current;
    recorder.dispatchInSlabs('shade', this.builds.get(build), blocks, slabRows / quality.stride, {
      traces,
      lights_out: lights,
    });
    return lights;
  }
}
