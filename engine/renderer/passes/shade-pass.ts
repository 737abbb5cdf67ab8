import type { Frame } from '../frame';
import type { FrameShape } from '../frame-shape';
import { nowIf, type Context, type Need } from '../gpu/context';
import type { Image } from '../gpu/memory';
import type { Recorder } from '../gpu/recorder';
import { Sized } from '../gpu/sized';
import { budgetOf, qualities, type Quality } from '../quality';
import { Builds, type BuildName } from './builds';
import type { Marched } from './march-pass';

/** One texel for each block: a sample of the cloud layer, of its response to lightning, and its motion and distance. */
export type Samples = Record<'samples' | 'responses' | 'motion', Image>;

/** Without a light volume, every build does. */
function marchesShadows(quality: Quality, isAtRest: boolean): boolean {
  return quality.lightVolume !== undefined && budgetOf(quality, isAtRest).sunSteps > 0;
}

/** Lights the points that the march picked in the storms, and joins them to the cloudscape. */
export class ShadePass {
  private readonly builds: Builds;
  private readonly marching: Builds;
  private readonly outputs;

  constructor(context: Context) {
    const { memory } = context;
    const marches = ({ request }: Frame): boolean => marchesShadows(qualities[request.quality], true);
    this.builds = new Builds(context, 'shade', 'shade', ['oneStorm', 'directLight'], (frame) =>
      frame.request.isStill && marches(frame) ? 'never' : 'now',
    );
    // A still needs at once what a live view needs only on coming to rest.
    const atRest = (frame: Frame): Need => (marches(frame) ? nowIf(frame.request.isStill === true) : 'never');
    this.marching = new Builds(context, 'shade', 'shade', ['oneStorm'], atRest, { MARCHED_SHADOWS: 1 });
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
    isAtRest: boolean,
    storms: Marched,
    cloudscape: Image,
  ): Samples {
    this.outputs.fit(...blocks);
    const { samples, responses, motion } = this.outputs.current;
    const isMarching = marchesShadows(quality, isAtRest) && !this.marching.isOnItsWay(build);
    const kernel = (isMarching ? this.marching : this.builds).get(build);
    recorder.dispatchInSlabs('shade', kernel, blocks, slabRows / quality.stride, {
      storm_traces: storms.layers,
      cloudscape,
      samples_out: samples,
      responses_out: responses,
      motion_out: motion,
    });
    return this.outputs.current;
  }
}
