import { Latest } from '../runtime/latest';
import { Accumulation } from './accumulation';
import { farmUniforms } from './farm-uniforms';
import { frameAfter, type Frame } from './frame';
import { cloudChange, isSteady, responseChange } from './frame-change';
import type { FrameRequest } from './frame-request';
import { frameShape, type FrameShape } from './frame-shape';
import { frameUniforms } from './frame-uniforms';
import type { Context } from './gpu/context';
import { Recorder, type Profiler } from './gpu/recorder';
import type { Struct, StructBuffer } from './gpu/struct-buffer';
import { lightningUniforms } from './lightning-uniforms';
import { buildFor, type BuildName } from './passes/builds';
import type { Encoding } from './passes/composite-pass';
import type { Passes } from './passes/passes';
import type { Changes } from './passes/reconstruct-pass';
import { qualities, type Quality } from './quality';
import { stormUniforms } from './storm-uniforms';
import { weatherUniforms } from './weather-uniforms';

export interface FrameOptions {
  composite?: Encoding;
  /** In place of the one that the request names. */
  quality?: Quality;
  /** A caller's own recorder, which it must submit before the next frame. */
  into?: Recorder;
  /** In place of the composite's own picture. */
  screen?: GPUTexture;
  /** Which sample of a still this is, from 1. */
  stillSample?: number;
}

/** The structs that every frame writes, by their bindings. Those that it fills least come last. */
const sharedStructs = { frame: 'Frame', weather: 'Weather', lightning: 'Lightning', farms: 'Farms', storms: 'Storms' };

/** Runs the passes of one frame after another, and remembers what the next needs of the last. */
export class Sequencer {
  profiler?: Profiler;

  private readonly uniforms: StructBuffer;
  private readonly accumulations = { cloud: new Accumulation(), response: new Accumulation() };
  /** A preview asks about a frame more than once before it draws it. */
  private readonly planned = new Latest<Frame>();
  private last?: Frame;
  private written?: Record<keyof typeof sharedStructs, Struct>;

  constructor(
    private readonly context: Context,
    private readonly passes: Passes,
  ) {
    this.uniforms = context.sharedUniforms(sharedStructs);
  }

  /** The frame that this request would make. */
  next(request: FrameRequest, encoding: Encoding = 'display'): Frame {
    const { last } = this;
    return this.planned.of([last, request, encoding], () => frameAfter(last, request, encoding));
  }

  /** The next frame follows no other. */
  cut(): void {
    this.last = undefined;
  }

  /** It also refreshes all that earlier frames left half done. */
  restart(): void {
    this.cut();
    this.forgetVolumes();
  }

  /** Whether drawing this request would leave the picture as it is. */
  isConverged(request: FrameRequest): boolean {
    const { last, accumulations } = this;
    const frame = this.next(this.passes.materials.drawable(request));
    const quality = qualities[request.quality];
    return (
      responseChange(last, frame, cloudChange(last, frame)) === 'none' &&
      isSteady(last, frame) &&
      accumulations.cloud.isComplete(quality) &&
      (frame.flashes.length === 0 || accumulations.response.isComplete(quality))
    );
  }

  /** Bakes only what the storms' density reads. */
  bakeDensity(request: FrameRequest): void {
    this.cut();
    const frame = this.next(request);
    this.writeUniforms(frame, frameShape(1, 1, qualities[request.quality]), false);
    const recorder = new Recorder(this.context);
    this.encodeDensity(recorder, frame);
    recorder.submit();
  }

  /** Without a composite, the samples are taken and the picture is left as it is. */
  encode(request: FrameRequest, options: FrameOptions): Frame {
    const { composite, quality = qualities[request.quality], into, screen, stillSample } = options;
    const { passes } = this;
    // With no last storms to compare with, nothing says how stale the volumes are. A still has seen to that itself.
    if (!this.last?.storms.length && !stillSample) this.forgetVolumes();
    const frame = this.next(passes.materials.drawable(request));
    const shape = frameShape(request.width, request.height, quality);
    const changes = this.writeUniforms(frame, shape, composite !== undefined);

    if (!stillSample) passes.still.free();
    const build = buildFor(shape.quality, frame.storms.length);
    const recorder = into ?? new Recorder(this.context, this.profiler);
    this.encodeUpkeep(recorder, frame, shape, build);
    const lent = !stillSample && passes.march.takesDeck(frame, build) ? passes.deck.lend(shape) : undefined;
    const storms = passes.march.encode(recorder, shape, build, frame.model.slots, lent);
    const deck = lent ?? passes.deck.encode(recorder, frame, shape, build);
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
      const inputs = { cloud_layer: isFlashing ? spare : cloud, motion, drops };
      passes.composite[composite].encode(recorder, frame, shape, build, inputs, screen);
    }
    if (!into) recorder.submit();
    this.last = frame;
    this.context.work.frames++;
    return frame;
  }

  private forgetVolumes(): void {
    for (const pass of [this.passes.skyVisibility, this.passes.proxy, this.passes.lightVolume]) pass.forget();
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
    passes.field.encodeUpkeep(recorder, frame, passes.deckShadow.due);
    passes.terrain.encode(recorder, frame, shape);
  }

  private encodeDensity(recorder: Recorder, frame: Frame): void {
    const { passes } = this;
    passes.noise.encode(recorder, frame.model);
    passes.flow.encode(frame.model);
    passes.shape.encode(recorder, frame.model);
    passes.bounds.encode(recorder, frame.model);
  }

  private writeUniforms(frame: Frame, shape: FrameShape, isComposited: boolean): Changes {
    const { last, written, passes, accumulations } = this;
    const footings = passes.profile.encode(frame);
    const change = cloudChange(last, frame);
    const sampling = accumulations.cloud.next(change, shape.quality);
    const ofResponse = accumulations.response.next(responseChange(last, frame, change), shape.quality);
    const isFlashing = frame.flashes.length > 0;
    this.written = {
      frame: frameUniforms(frame, (last ?? frame).request, shape, sampling, ofResponse),
      weather: weatherUniforms(frame, passes.deckShadow.plan(frame, change, shape.quality.deckShadow)),
      lightning: written && last?.flashes.length === 0 && !isFlashing ? written.lightning : lightningUniforms(frame),
      farms: written && !isComposited ? written.farms : farmUniforms(frame),
      storms: {
        list: frame.storms.flatMap((storm, at) => (footings[at] ? stormUniforms(storm, frame, footings[at]) : [])),
      },
    };
    this.uniforms.write(this.written);
    return { cloud: sampling.change, response: isFlashing ? ofResponse.change : undefined };
  }
}
