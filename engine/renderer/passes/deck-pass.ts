import type { FrameShape } from '../frame-shape';
import type { Context } from '../gpu/context';
import type { Image } from '../gpu/memory';
import type { Recorder } from '../gpu/recorder';
import { Sized } from '../gpu/sized';
import { Builds, type BuildName } from './builds';

/** One texel for each block: a sample of the cloud layer, of its response to lightning, and its motion and distance. */
export type Samples = Record<'samples' | 'responses' | 'motion', Image>;

/** Marches and lights the deck, and joins it to what the storms' passes found. */
export class DeckPass {
  readonly builds: Builds;
  private readonly outputs;

  constructor(context: Context) {
    const { memory } = context;
    this.builds = new Builds(context, 'deck', 'join', ['directLight']);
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
    ofStorms: Record<'traces' | 'storm_lights' | 'storm_motion', Image>,
  ): Samples {
    this.outputs.fit(...blocks);
    const { samples, responses, motion } = this.outputs.current;
    const own = { ...ofStorms, samples_out: samples, responses_out: responses, motion_out: motion };
    recorder.dispatchInSlabs('deck', this.builds.get(build), blocks, slabRows / quality.stride, own);
    return this.outputs.current;
  }
}
