import type { Frame } from '../frame';
import type { Context, Need } from '../gpu/context';
import type { Bindings } from '../gpu/kernel';
import type { Recorder } from '../gpu/recorder';
import { Sized } from '../gpu/sized';

/** The lists take 12 bytes for each pixel. */
const mostPixels = 2 ** 22;
/** The pixels that an invocation draws if its list holds the whole picture. */
const pixelsEach = 1024;

/**
 * The composite for an adapter on which a pixel pays for every branch. Sky is drawn at once, and the rest from lists.
 * The smaller kernels only save time: until they are compiled, the one for anything takes their lists.
 */
export class CompositeStages {
  private readonly sort;
  private readonly stages;
  private readonly buffers;

  constructor(private readonly context: Context) {
    const { memory } = context;
    const kernel = (name: string, need: Need, constants = {}) =>
      context.lazyKernel('composite_stages', name, (frame) => (this.canDraw(frame) ? need : 'never'), constants);
    this.sort = kernel('sort', 'now');
    this.stages = {
      heavens: kernel('heavens', 'later'),
      plain: kernel('scenery', 'later', { PLAIN_LAND: 1, ONE_STORM: 1 }),
      anything: kernel('scenery', 'now'),
    };
    this.buffers = new Sized(memory, (pixels: number) => ({
      counts: memory.buffer('list lengths', 16, GPUBufferUsage.STORAGE | GPUBufferUsage.COPY_DST),
      lists: memory.buffer('listed pixels', 12 * pixels, GPUBufferUsage.STORAGE),
    }));
  }

  canDraw({ request, encoding }: Frame): boolean {
    const { width, height, quality, view, depth, backdrop = 'world' } = request;
    const isOpaque = backdrop === 'world' && !depth;
    const isUsual = encoding === 'display' && quality !== 'reference' && (view === 'final' || view === 'rings');
    return this.context.runsEveryBranch && isOpaque && isUsual && width * height <= mostPixels;
  }

  encode(recorder: Recorder, { request, storms, flashes, surroundings }: Frame, inputs: Bindings): void {
    const { width, height } = request;
    this.buffers.fit(width * height);
    const { counts, lists } = this.buffers.current;
    recorder.encoder.clearBuffer(counts);
    recorder.dispatch('composite', this.sort.get(), [width, height], {
      ...inputs,
      counts_out: counts,
      lists_out: lists,
    });
    const { heavens, plain, anything } = this.stages;
    const isPlain = storms.length <= 1 && flashes.length === 0 && !surroundings.terrain.field;
    [heavens, isPlain ? plain : anything, anything].forEach((kernel, stage) => {
      const own = { ...inputs, counts, lists, stage: this.context.memory.index(stage) };
      const invocations = (width * height) / pixelsEach;
      recorder.dispatch('composite', (kernel.isReady ? kernel : anything).get(), [invocations, 1], own);
    });
  }
}
