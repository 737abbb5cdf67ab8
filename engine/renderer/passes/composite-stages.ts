import type { Frame } from '../frame';
import type { Context, Need } from '../gpu/context';
import type { Bindings } from '../gpu/kernel';
import type { LazyKernel } from '../gpu/lazy-kernel';
import type { Recorder } from '../gpu/recorder';
import { Sized } from '../gpu/sized';
import { SceneryBuilds } from './scenery-builds';

/** The lists take 12 bytes for each pixel. */
const mostPixels = 2 ** 22;
/** The pixels that an invocation draws if its list holds the whole picture. */
const pixelsEach = 1024;

/**
 * The composite for an adapter on which a pixel pays for every branch. Sky is drawn at once, and the rest from lists.
 * The smaller kernels only save time: until they are compiled, a fuller one takes their lists.
 */
export class CompositeStages {
  private readonly sort;
  private readonly heavens;
  private readonly scenery;
  private readonly buffers;

  constructor(private readonly context: Context) {
    const { memory } = context;
    const kernel = (name: string, need: Need): LazyKernel =>
      context.lazyKernel('composite_stages', name, (frame) => (this.canDraw(frame) ? need : 'never'));
    this.sort = kernel('sort', 'now');
    this.heavens = kernel('heavens', 'later');
    this.scenery = new SceneryBuilds(context, 'composite_stages', 'scenery', (frame) => this.canDraw(frame));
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

  encode(recorder: Recorder, frame: Frame, inputs: Bindings): void {
    const { width, height } = frame.request;
    this.buffers.fit(width * height);
    const { counts, lists } = this.buffers.current;
    recorder.encoder.clearBuffer(counts);
    recorder.dispatch('composite', this.sort.get(), [width, height], {
      ...inputs,
      counts_out: counts,
      lists_out: lists,
    });
    const anything = this.scenery.get(frame);
    const stages = [this.heavens.isReady ? this.heavens.get() : anything, this.scenery.get(frame, false), anything];
    stages.forEach((kernel, stage) => {
      const own = { ...inputs, counts, lists, stage: this.context.memory.index(stage) };
      recorder.dispatch('composite', kernel, [(width * height) / pixelsEach, 1], own);
    });
  }
}
