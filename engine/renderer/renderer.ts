import type { ShaderLibrary } from '../../shaders/library';
import { linkedShaders } from '../../shaders/linked';
import type { Footing } from '../runtime/growth';
import { Accumulation } from './accumulation';
import { farmUniforms } from './farm-uniforms';
import { frameAfter, type Frame } from './frame';
import { cloudChange, isSteady, responseChange } from './frame-change';
import type { FrameRequest } from './frame-request';
import { frameShape, type FrameShape } from './frame-shape';
import { frameUniforms } from './frame-uniforms';
import { Context, type Need, type Work } from './gpu/context';
import type { LazyKernel } from './gpu/lazy-kernel';
import { readTexture } from './gpu/readback';
import { Recorder, type Profiler } from './gpu/recorder';
import type { StructBuffer } from './gpu/struct-buffer';
import { lightningUniforms } from './lightning-uniforms';
import type { Materials } from './materials';
import { buildFor, type BuildName } from './passes/builds';
import { createPasses, type Passes } from './passes/passes';
import type { CompositePass, Encoding } from './passes/composite-pass';
import type { Changes } from './passes/reconstruct-pass';
import { qualities, type Quality } from './quality';
import { createSamplers } from './samplers';
import { Stills, type StillOptions } from './stills';
import { stormUniforms } from './storm-uniforms';
import { weatherUniforms } from './weather-uniforms';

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
      const [passes] = await Promise.all([
        createPasses(context),
        first && context.prepare(frameAfter(undefined, first, encoding), 'now'),
      ]);
      return new Renderer(context, passes);
    } catch (error) {
      await context.settle();
      context.memory.destroy();
      throw error;
    }
  }

  /** Set to time the passes. */
  profiler?: Profiler;

  private readonly buffers: Record<'frame' | 'storms' | 'lightning' | 'weather' | 'farms', StructBuffer>;
  private readonly accumulations = { cloud: new Accumulation(), response: new Accumulation() };
  private readonly stills: Stills;
  private last?: Frame;

  private constructor(
    /** For passes of a caller's own, which read what the last frame has left in it. */
    readonly context: Context,
    private readonly passes: Passes,
  ) {
    this.buffers = {
      frame: context.structBuffer('Frame'),
      storms: context.structBuffer('Storms'),
      lightning: context.structBuffer('Lightning'),
      weather: context.structBuffer('Weather'),
      farms: context.structBuffer('Farms'),
    };
    this.stills = new Stills(context.device.queue, {
      begin: async (request, encoding) => {
        await Promise.all([
          passes.shade.prepareRest(qualities[request.quality]),
          this.prepare(request, encoding),
          passes.still.kernel.prepare(),
        ]);
        this.last = undefined;
        passes.skyVisibility.forget();
        passes.lightVolume.forget();
        passes.proxy.forget();
      },
      sample: (request, quality, count, last) => {
        if (count === 1) passes.still.forget();
        this.encodeFrame(request, last && passes.composite[last], quality, { stillSample: count });
        if (last) this.last = undefined;
      },
      read: (encoding) => this.readPixels(encoding),
    });
    Object.assign(context.shared, createSamplers(context.device));
    for (const [name, { buffer }] of Object.entries(this.buffers)) context.shared[name] = buffer;
    const recorder = new Recorder(context);
    passes.noise.encode(recorder);
    passes.land.encode(recorder);
    recorder.submit();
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
    const frame = frameAfter(this.last, request, encoding);
    const own = this.context.prepare(frame, 'now');
    // Dawn crashes if a refusal ends the process during another compile.
    await Promise.all([own, this.materials.prepare(request).finally(() => own)]);
  }

  /** Compiles all that another scene or time could need, so that no edit waits for a compile. */
  async prepareEdits(request: FrameRequest, encoding?: Encoding): Promise<void> {
    const frame = frameAfter(this.last, request, encoding);
    // An edit may mend the material, and `materials.faultsOf` says what is wrong with it.
    const material = this.materials.prepare(request).catch(() => undefined);
    await Promise.all([this.context.prepare(frame, 'now'), this.context.prepare(frame, 'later'), material]);
  }

  /** The kernels that are still to be compiled, and for which this request has this need. */
  lacking(request: FrameRequest, need: Need): LazyKernel[] {
    return this.context.lacking(frameAfter(this.last, request), need);
  }

  /** Whether drawing this request would leave the picture as it is. */
  isConverged(request: FrameRequest): boolean {
    const { last, accumulations } = this;
    const frame = frameAfter(last, this.materials.drawable(request));
    const quality = qualities[request.quality];
    return (
      responseChange(last, frame, cloudChange(last, frame)) === 'none' &&
      isSteady(last, frame) &&
      accumulations.cloud.isComplete(quality) &&
      (frame.flashes.length === 0 || accumulations.response.isComplete(quality))
    );
  }

  /** Submits one frame, or records it among a caller's own work, which must be submitted before the next. */
  draw(request: FrameRequest, encoding: Encoding = 'display', into?: Recorder): Frame {
    return this.encodeFrame(request, this.passes.composite[encoding], qualities[request.quality], { into });
  }

  /** Submits a frame's samples and leaves the picture as it is, for a still view that `draw` is to show later. */
  accumulate(request: FrameRequest): void {
    this.encodeFrame(request, undefined, qualities[request.quality]);
  }

  /** The last picture in an encoding, with premultiplied alpha. It can be sampled, and is replaced on a resize. */
  picture(encoding: Encoding = 'display'): GPUTexture {
    return this.passes.composite[encoding].picture;
  }

  /** Submits one frame into an `rgba8unorm` texture of its size that has `STORAGE_BINDING` usage, and not `picture`. */
  present(request: FrameRequest, screen: GPUTexture): void {
    this.encodeFrame(request, this.passes.composite.display, qualities[request.quality], { screen });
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
    this.last = undefined;
    const frame = frameAfter(undefined, request);
    this.writeUniforms(frame, frameShape(1, 1, qualities[request.quality]), this.passes.profile.encode(frame));
    const recorder = new Recorder(this.context);
    this.encodeDensity(recorder, frame);
    recorder.submit();
    return this.context;
  }

  destroy(): void {
    this.context.memory.destroy();
  }

  private encodeFrame(
    request: FrameRequest,
    composite: CompositePass | undefined,
    quality: Quality,
    { into, screen, stillSample }: { into?: Recorder; screen?: GPUTexture; stillSample?: number } = {},
  ): Frame {
    const { passes } = this;
    const frame = frameAfter(this.last, this.materials.drawable(request));
    const shape = frameShape(request.width, request.height, quality);
    const changes = this.writeUniforms(frame, shape, passes.profile.encode(frame));

    if (!stillSample) passes.still.free();
    const build = buildFor(shape.quality, frame.storms.length);
    const recorder = into ?? new Recorder(this.context, this.profiler);
    this.encodeUpkeep(recorder, frame, shape, build);
    const storms = passes.march.encode(recorder, shape, build, frame.model.slots);
    const deck = passes.deck.encode(recorder, frame, shape, build);
    const cloudscape = passes.field.encode(recorder, frame, shape, build, deck);
    const samples = passes.shade.encode(recorder, shape, build, changes.cloud === 'none', storms, cloudscape);
    const { cloud, response, spare } = stillSample
      ? passes.still.encode(recorder, frame, shape, samples, stillSample)
      : passes.reconstruct.encode(recorder, shape, samples, changes);
    if (composite) {
      const { motion } = samples;
      const isFlashing = response && frame.flashes.length > 0;
      const layers = { traces: storms.traces, motion, cloud_layer: cloud, layer_out: spare };
      if (isFlashing) passes.flash.encode(recorder, frame, shape, { ...layers, response });
      const drops = passes.particles.encode(recorder, frame.falls, shape, build);
      this.buffers.farms.write(farmUniforms(frame));
      composite.encode(
        recorder,
        frame,
        shape,
        build,
        { cloud_layer: isFlashing ? spare : cloud, motion, drops },
        screen,
      );
    }
    if (!into) recorder.submit();
    this.last = frame;
    this.context.work.frames++;
    return frame;
  }

  /** Brings up to date all that the rays read. Most of it is as it was. */
  private encodeUpkeep(recorder: Recorder, frame: Frame, shape: FrameShape, build: BuildName): void {
    const { passes } = this;
    const { lightVolume } = shape.quality;
    passes.atmosphere.encode(recorder, frame);
    this.encodeDensity(recorder, frame);
    passes.skyVisibility.encode(recorder, frame, lightVolume?.staleDegrees ?? 0);
    passes.proxy.encode(recorder, frame, build);
    passes.lightVolume.encode(recorder, frame, lightVolume);
    passes.deckShadow.encode(recorder);
    passes.field.encodeUpkeep(recorder, frame, shape, passes.deckShadow.due);
    passes.terrain.encode(recorder, frame, shape);
  }

  private encodeDensity(recorder: Recorder, frame: Frame): void {
    const { passes } = this;
    passes.noise.encode(recorder, frame.model);
    passes.flow.encode(frame.model);
    passes.shape.encode(recorder, frame.model);
    passes.bounds.encode(recorder, frame.model);
  }

  private writeUniforms(frame: Frame, shape: FrameShape, footings: Footing[]): Changes {
    const { last, buffers, accumulations } = this;
    const change = cloudChange(last, frame);
    const sampling = accumulations.cloud.next(change, shape.quality);
    const ofResponse = accumulations.response.next(responseChange(last, frame, change), shape.quality);
    buffers.frame.write(frameUniforms(frame, (last ?? frame).request, shape, sampling, ofResponse));
    buffers.storms.write({
      list: frame.storms.flatMap((storm, index) =>
        footings[index] ? stormUniforms(storm, frame, footings[index]) : [],
      ),
    });
    buffers.weather.write(weatherUniforms(frame, this.passes.deckShadow.plan(frame, change, shape.quality.deckShadow)));
    if (last?.flashes.length !== 0 || frame.flashes.length > 0) buffers.lightning.write(lightningUniforms(frame));
    return { cloud: sampling.change, response: frame.flashes.length > 0 ? ofResponse.change : undefined };
  }
}
