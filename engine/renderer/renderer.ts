import type { ShaderLibrary } from '../../shaders/library';
import { linkedShaders } from '../../shaders/linked';
import { frameAfter, type Frame } from './frame';
import type { FrameRequest } from './frame-request';
import { Context, type Need, type Work } from './gpu/context';
import type { LazyKernel } from './gpu/lazy-kernel';
import { readTexture } from './gpu/readback';
import { Recorder, type Profiler } from './gpu/recorder';
import type { Materials } from './materials';
import { createPasses, type Passes } from './passes/passes';
import type { Encoding } from './passes/composite-pass';
import { createSamplers } from './samplers';
import { Sequencer } from './sequencer';
import { Stills, type StillOptions } from './stills';

export type { FrameRequest };

/** Draws scenes. It compares each request with the last and does only the work that the difference needs. */
export class Renderer {
  /** Compiles at the same time what `first` needs, if it is given. Rejects with the compiler's message. */
  static async create(
    device: GPUDevice,
    shaders: ShaderLibrary = linkedShaders,
    first?: FrameRequest,
    encoding?: Encoding,
  ): Promise<Renderer> {
    const context = new Context(device, shaders);
    try {
      const passes = await createPasses(context, first && frameAfter(undefined, first, encoding));
      return new Renderer(context, passes);
    } catch (error) {
      await context.settle();
      context.memory.destroy();
      throw error;
    }
  }

  private readonly sequencer: Sequencer;
  private readonly stills: Stills;

  private constructor(
    /** For passes of a caller's own, which read what the last frame has left in it. */
    readonly context: Context,
    private readonly passes: Passes,
  ) {
    const sequencer = (this.sequencer = new Sequencer(context, passes));
    this.stills = new Stills(context.device.queue, {
      begin: async (request, encoding) => {
        await this.prepare({ ...request, isStill: true }, encoding);
        sequencer.restart();
      },
      sample: (request, quality, count, last) => {
        if (count === 1) passes.still.forget();
        sequencer.encode(request, { composite: last, quality, stillSample: count });
        if (last) sequencer.cut();
      },
      read: async (encoding) => (await Promise.all([this.readPixels(encoding), passes.materials.checkLoops()]))[0],
    });
    Object.assign(context.shared, createSamplers(context.device));
    const recorder = new Recorder(context);
    passes.noise.encode(recorder);
    passes.land.encode(recorder);
    recorder.submit();
  }

  /** Set to time the passes. */
  set profiler(profiler: Profiler | undefined) {
    this.sequencer.profiler = profiler;
  }

  get materials(): Materials {
    return this.passes.materials;
  }

  get work(): Readonly<Work> {
    return this.context.work;
  }

  /** Bytes of textures and buffers held. */
  get gpuBytes(): number {
    return this.context.memory.bytes;
  }

  /**
   * Compiles, off this thread, what drawing this request needs. Drawing without it holds the GPU's queue up,
   * or shows the previous cloud material for a while. Rejects with a `MaterialError` if the scene's is refused.
   */
  async prepare(request: FrameRequest, encoding?: Encoding): Promise<void> {
    const frame = this.sequencer.next(request, encoding);
    const own = this.context.prepare(frame, 'now');
    // Dawn crashes if a refusal ends the process during another compile.
    await Promise.all([own, this.materials.prepare(request).finally(() => own)]);
  }

  /** Compiles all that another scene or time could need, so that no edit waits for a compile. */
  async prepareEdits(request: FrameRequest, encoding?: Encoding): Promise<void> {
    const frame = this.sequencer.next(request, encoding);
    // An edit may mend the material, and `materials.faultsOf` says what is wrong with it.
    const material = this.materials.prepare(request).catch(() => undefined);
    await Promise.all([this.context.prepare(frame, 'now'), this.context.prepare(frame, 'later'), material]);
  }

  /** The kernels that are still to be compiled, and for which this request has this need. */
  lacking(request: FrameRequest, need: Need): LazyKernel[] {
    return this.context.lacking(this.sequencer.next(request), need);
  }

  /** Whether drawing this request would leave the picture as it is. */
  isConverged(request: FrameRequest): boolean {
    return this.sequencer.isConverged(request);
  }

  /** Submits one frame, or records it among a caller's own work, which must be submitted before the next. */
  draw(request: FrameRequest, encoding: Encoding = 'display', into?: Recorder): Frame {
    return this.sequencer.encode(request, { composite: encoding, into });
  }

  /** Submits a frame's samples and leaves the picture as it is, for a still view that `draw` is to show later. */
  accumulate(request: FrameRequest): void {
    this.sequencer.encode(request, {});
  }

  /** The last picture in an encoding, with premultiplied alpha. It can be sampled, and is replaced on a resize. */
  picture(encoding: Encoding = 'display'): GPUTexture {
    return this.passes.composite[encoding].picture;
  }

  /** Submits one frame into an `rgba8unorm` texture of its size that has `STORAGE_BINDING` usage, and not `picture`. */
  present(request: FrameRequest, screen: GPUTexture): void {
    this.sequencer.encode(request, { composite: 'display', screen });
  }

  /** The last picture as RGBA, top row first: bytes for `display`, and otherwise the bytes of floats. */
  readPixels(encoding: Encoding = 'display'): Promise<Uint8Array<ArrayBuffer>> {
    return readTexture(
      this.context.device,
      this.picture(encoding),
      { display: 4, half_float: 8, linear: 16 }[encoding],
    );
  }

  /** The converged picture, as `readPixels` gives it. Nothing that was drawn before has any effect on it. */
  renderStill(
    request: FrameRequest,
    encoding: Encoding = 'display',
    options: StillOptions = {},
  ): Promise<Uint8Array<ArrayBuffer>> {
    return this.stills.whole(request, encoding, options);
  }

  /** The same in bands of whole rows from the top, so that a picture of any size takes little memory. */
  renderBands(
    request: FrameRequest,
    encoding: Encoding = 'display',
    options: StillOptions = {},
  ): AsyncGenerator<Uint8Array<ArrayBuffer>> {
    return this.stills.bands(request, encoding, options);
  }

  /** For an export's own kernels: until the next frame, the storms' density in this context is the request's. */
  bakeDensity(request: FrameRequest): Context {
    this.sequencer.bakeDensity(request);
    return this.context;
  }

  destroy(): void {
    this.context.memory.destroy();
  }
}
