import type { FrameShape } from '../frame-shape';
import { nowIf, type Context } from '../gpu/context';
import type { LazyKernel } from '../gpu/lazy-kernel';
import type { Image } from '../gpu/memory';
import type { Recorder } from '../gpu/recorder';
import { Sized } from '../gpu/sized';
import { Builds, type BuildName } from './builds';

/** One texel for each ray of a frame. */
export type Marched = Record<'traces' | 'motion', Image>;

/** Marches one pixel of each block through each storm, all storms at once, and merges what they found. */
export class MarchPass {
  private readonly builds: Builds;
  private readonly merge: LazyKernel;
  private readonly outputs;

  constructor(context: Context) {
    const { memory } = context;
    this.builds = new Builds(context, 'march', 'march', ['oneStorm']);
    this.merge = context.lazyKernel('merge', 'merge', ({ storms }) => nowIf(storms.length > 1));
    this.outputs = new Sized(memory, (width: number, height: number, slots: number) => {
      const storm_traces = memory.image('storm traces', 'rgba32uint', [width, height, slots], { kind: '2d-array' });
      const storm_motions = memory.image('storm motions', 'rgba16float', [width, height, slots], { kind: '2d-array' });
      const alone = ({ texture }: Image): Image => ({ texture, view: texture.createView({ dimension: '2d' }) });
      return {
        storm_traces,
        storm_motions,
        traces: slots > 1 ? memory.image('traces', 'rgba32uint', [width, height]) : alone(storm_traces),
        motion: slots > 1 ? memory.image('motion', 'rgba16float', [width, height]) : alone(storm_motions),
      };
    });
  }

  encode(recorder: Recorder, { blocks, slabRows, quality }: FrameShape, build: BuildName, slots: number): Marched {
    this.outputs.fit(...blocks, slots);
    const { storm_traces, storm_motions, traces, motion } = this.outputs.current;
    const own = { traces_out: storm_traces, motion_out: storm_motions };
    recorder.dispatchInSlabs('march', this.builds.get(build), [...blocks, slots], slabRows / quality.stride, own);
    if (slots > 1) {
      recorder.dispatch('march', this.merge.get(), blocks, {
        storm_traces,
        storm_motions,
        traces_out: traces,
        motion_out: motion,
      });
    }
    return { traces, motion };
  }
}
