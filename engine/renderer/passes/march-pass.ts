import type { FrameShape } from '../frame-shape';
import { nowIf, type Context } from '../gpu/context';
import type { LazyKernel } from '../gpu/lazy-kernel';
import type { Image } from '../gpu/memory';
import type { Recorder } from '../gpu/recorder';
import { Sized } from '../gpu/sized';
import { Builds, type BuildName } from './builds';

/** For each ray of a frame: its trace and its motion as two layers, and the first of them alone. */
export type Marched = Record<'layers' | 'traces', Image>;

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
      const image = (label: string, storms: number): Image =>
        memory.image(label, 'rgba32uint', [width, height, 2 * storms], { kind: '2d-array' });
      const storm_traces = image('storm traces', slots);
      const layers = slots > 1 ? image('traces', 1) : storm_traces;
      const { texture } = layers;
      return { storm_traces, layers, traces: { texture, view: texture.createView({ dimension: '2d' }) } };
    });
  }

  encode(recorder: Recorder, { blocks, slabRows, quality }: FrameShape, build: BuildName, slots: number): Marched {
    this.outputs.fit(...blocks, slots);
    const { storm_traces, layers, traces } = this.outputs.current;
    const own = { traces_out: storm_traces };
    recorder.dispatchInSlabs('march', this.builds.get(build), [...blocks, slots], slabRows / quality.stride, own);
    if (slots > 1) recorder.dispatch('march', this.merge.get(), blocks, { storm_traces, traces_out: layers });
    return { layers, traces };
  }
}
