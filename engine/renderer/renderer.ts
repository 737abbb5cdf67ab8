import type { QualityName } from '../../schemas/preview-options';
import type { ShaderLibrary } from '../../shaders/library';
import { linkedShaders } from '../../shaders/linked';
import { Accumulation, framesToConverge } from './accumulation';
import { changeBetween, type Frame } from './frame-change';
import type { FrameRequest } from './frame-request';
import { frameShape } from './frame-shape';
import { frameUniforms } from './frame-uniforms';
import { Context, type Work } from './gpu/context';
import { readTexture } from './gpu/readback';
import { Recorder, type Profiler } from './gpu/recorder';
import type { StructBuffer } from './gpu/struct-buffer';
import { buildFor } from './passes/builds';
import { createPasses, type Passes } from './passes/passes';
import type { CompositePass, Encoding } from './passes/composite-pass';
import { qualities } from './quality';
import { createSamplers } from './samplers';
import { modelOf } from './scene-model';
import { stormUniforms } from './storm-uniforms';

export type { FrameRequest };

/** Draws scenes. It compares each request with the last and does only the work that the difference needs. */
export class Renderer {
  /** Ready for every quality but `reference`. Rejects with the compiler's message if a shader is at fault. */
  static async create(device: GPUDevice, shaders: ShaderLibrary = linkedShaders): Promise<Renderer> {
    const context = new Context(device, shaders);
    try {
      return new Renderer(context, await createPasses(context));
    } catch (error) {
      await context.settle();
      context.memory.destroy();
      throw error;
    }
  }

  /** Set to time the passes. */
  profiler?: Profiler;

  private readonly frameBuffer: StructBuffer;
  private readonly stormsBuffer: StructBuffer;
  private readonly accumulation = new Accumulation();
  private last?: Frame;

  private constructor(
    private readonly context: Context,
    private readonly passes: Passes,
  ) {
    this.frameBuffer = context.structBuffer('Frame');
    this.stormsBuffer = context.structBuffer('Storms');
    Object.assign(context.shared, createSamplers(context.device), {
      frame: this.frameBuffer.buffer,
      storms: this.stormsBuffer.buffer,
    });
    const recorder = new Recorder(context);
    passes.noise.encode(recorder);
    passes.land.encode(recorder);
    recorder.submit();
  }

  get work(): Readonly<Work> {
    return this.context.work;
  }

  /** Bytes of textures and buffers held. */
  get gpuBytes(): number {
    return this.context.memory.bytes;
  }

  /** Compiles whatever this quality and encoding lack. */
  async prepare(quality: QualityName, encoding: Encoding = 'display'): Promise<void> {
    const { shade, composite } = this.passes;
    await Promise.all([shade, composite[encoding]].map(({ builds }) => builds.prepare(qualities[quality])));
  }

  /** Whether drawing this request would leave the picture as it is. */
  isConverged(request: FrameRequest): boolean {
    const isUnchanged = changeBetween(this.last, this.frameOf(request)) === 'none';
    return isUnchanged && this.accumulation.isComplete(qualities[request.quality]);
  }

  /** Submits one frame. */
  draw(request: FrameRequest): void {
    this.encodeFrame(request, this.passes.composite.display);
  }

  /** Copies the last picture into an `rgba8unorm` texture of the same size that has `COPY_DST` usage. */
  present(target: GPUTexture): void {
    const { picture } = this.passes.composite.display;
    const recorder = new Recorder(this.context);
    recorder.encoder.copyTextureToTexture({ texture: picture }, { texture: target }, [picture.width, picture.height]);
    recorder.submit();
  }

  /** The last picture as RGBA, top row first: bytes for `display`, and the bytes of floats for `linear`. */
  readPixels(encoding: Encoding = 'display'): Promise<Uint8Array<ArrayBuffer>> {
    return readTexture(this.context.device, this.passes.composite[encoding].picture, encoding === 'display' ? 4 : 16);
  }

  /** The converged picture, as `readPixels` gives it. Nothing that was drawn before has any effect on it. */
  async renderStill(request: FrameRequest, encoding: Encoding = 'display'): Promise<Uint8Array<ArrayBuffer>> {
    await this.prepare(request.quality, encoding);
    this.last = undefined;
    this.passes.lightVolume.forget();
    for (let left = framesToConverge(qualities[request.quality]); left > 0; left--) {
      this.encodeFrame(request, left === 1 ? this.passes.composite[encoding] : undefined);
    }
    return this.readPixels(encoding);
  }

  destroy(): void {
    this.context.memory.destroy();
  }

  private frameOf(request: FrameRequest): Frame {
    return { request, model: this.last?.request.scene === request.scene ? this.last.model : modelOf(request.scene) };
  }

  private encodeFrame(request: FrameRequest, composite: CompositePass | undefined): void {
    const { passes } = this;
    const frame = this.frameOf(request);
    const { model } = frame;
    const shape = frameShape(request.width, request.height, qualities[request.quality]);
    const previous = this.last?.request ?? request;
    const sampling = this.accumulation.next(changeBetween(this.last, frame), shape.quality);
    this.frameBuffer.write(frameUniforms(frame, previous, shape, sampling));
    this.stormsBuffer.write({
      list: model.storms.map((storm) => stormUniforms(storm, request, request.time - previous.time)),
    });

    const build = buildFor(shape.quality, model.storms.length);
    const recorder = new Recorder(this.context, this.profiler);
    passes.atmosphere.encode(recorder, model.hour, request.camera.position[2]);
    passes.shape.encode(recorder, model);
    passes.bounds.encode(recorder, model);
    passes.skyVisibility.encode(recorder, model);
    passes.lightVolume.encode(recorder, model, build, request.time, shape.quality.lightVolume);
    const { traces, motion } = passes.march.encode(recorder, shape, build);
    const samples = passes.shade.encode(recorder, shape, build, traces);
    const cloudLayer = passes.reconstruct.encode(recorder, shape, samples, motion);
    composite?.encode(recorder, shape, build, cloudLayer, motion);
    recorder.submit();
    this.last = frame;
    this.context.work.frames++;
  }
}
