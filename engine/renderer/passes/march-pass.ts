import type { FrameShape } from '../frame-shape';
import { nowIf, type Context } from '../gpu/context';
import type { LazyKernel } from '../gpu/lazy-kernel';
import type { Image } from '../gpu/memory';
import type { Recorder } from '../gpu/recorder';
import { Sized } from '../gpu/sized';
import { Builds, type BuildName } from './builds';

/** For each ray of a frame: its trace and its motion as two layers, and the first of them alone. */
export type Marched = Record<'layers' | 'traces', Image>;

/** `TILE` in the shaders matches it. */
const tile = [8, 4] as const;
/** Frames for which an order of the tiles serves. */
const framesPerOrder = 12;
/** With fewer rays than this, a large GPU begins them all at once. */
const fewestOrdered = 65_536;

/** Marches one pixel of each block through each storm, all storms at once, and merges what they found. */
export class MarchPass {
  private readonly builds: Builds;
  private readonly merge: LazyKernel;
  private readonly sort: LazyKernel;
  private readonly unordered: GPUBuffer;
  private readonly outputs;
  private frames = 0;

  constructor(private readonly context: Context) {
    const { memory } = context;
    this.builds = new Builds(context, 'march', 'march', ['oneStorm']);
    this.merge = context.lazyKernel('merge', 'merge', ({ storms }) => nowIf(storms.length > 1));
    this.sort = context.lazyKernel('march_order', 'sort', () => (context.runsEveryBranch ? 'never' : 'later'));
    this.unordered = memory.buffer('no order', 4, GPUBufferUsage.STORAGE);
    this.outputs = new Sized(memory, (width: number, height: number, slots: number) => {
      const image = (label: string, storms: number): Image =>
        memory.image(label, 'rgba32uint', [width, height, 2 * storms], { kind: '2d-array' });
      const storm_traces = image('storm traces', slots);
      const layers = slots > 1 ? image('traces', 1) : storm_traces;
      const { texture } = layers;
      const tiles = Math.ceil(width / tile[0]) * Math.ceil(height / tile[1]);
      const order = memory.buffer('march order', 4 * tiles * slots, GPUBufferUsage.STORAGE);
      return { storm_traces, layers, order, traces: { texture, view: texture.createView({ dimension: '2d' }) } };
    });
  }

  encode(recorder: Recorder, { blocks, slabRows, quality }: FrameShape, build: BuildName, slots: number): Marched {
    this.outputs.fit(...blocks, slots);
    const { storm_traces, layers, order, traces } = this.outputs.current;
    const slab = slabRows / quality.stride;
    const isLarge = blocks[0] * blocks[1] >= fewestOrdered && !this.context.runsEveryBranch;
    const isOrdered = isLarge && quality.stride > 1 && slab >= blocks[1];
    const own = { traces_out: storm_traces, order: isOrdered ? order : this.unordered };
    recorder.dispatchInSlabs('march', this.builds.get(build), [...blocks, slots], slab, own);
    if (isOrdered && this.frames++ % framesPerOrder === 0) {
      recorder.dispatch('march', this.sort.get(), [1, slots], { storm_traces, order_out: order });
    }
    if (slots > 1) recorder.dispatch('march', this.merge.get(), blocks, { storm_traces, traces_out: layers });
    return { layers, traces };
  }
}
