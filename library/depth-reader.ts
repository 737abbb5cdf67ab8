import type { Context } from '../engine/renderer/gpu/context';
import type { LazyKernel } from '../engine/renderer/gpu/lazy-kernel';
import type { Image } from '../engine/renderer/gpu/memory';
import type { Recorder } from '../engine/renderer/gpu/recorder';
import { Sized } from '../engine/renderer/gpu/sized';
import type { StructBuffer } from '../engine/renderer/gpu/struct-buffer';
import type { DepthMapping } from './host-camera';

/** Turns a game's depth buffer into the distances that the renderer takes. */
export class DepthReader {
  readonly kernels: Record<'single' | 'multisampled', LazyKernel>;
  private readonly host: StructBuffer;
  private readonly output: Sized<[number, number], { distances: Image }>;
  private readonly views = new WeakMap<GPUTexture, Image>();

  constructor(context: Context) {
    const { memory } = context;
    this.kernels = {
      single: context.lazyKernel('host_depth', 'single'),
      multisampled: context.lazyKernel('host_depth', 'multisampled'),
    };
    this.host = context.structBuffer('HostDepth');
    this.output = new Sized(memory, (width: number, height: number) => ({
      distances: memory.image('host distances', 'r32float', [width, height]),
    }));
  }

  distances(width: number, height: number): Image {
    this.output.fit(width, height);
    return this.output.current.distances;
  }

  /** The depth aspect of a game's texture, which may have a stencil too. */
  imageOf(texture: GPUTexture): Image {
    const image = this.views.get(texture) ?? { texture, view: texture.createView({ aspect: 'depth-only' }) };
    this.views.set(texture, image);
    return image;
  }

  encode(recorder: Recorder, texture: GPUTexture, { slope, scale, rays }: DepthMapping): Image {
    const { width, height, sampleCount } = texture;
    const [depth, distances_out] = [this.imageOf(texture), this.distances(width, height)];
    this.host.write({ slope, scale, rays: rays.flatMap((axis) => [...axis, 0]) });
    const own = { host: this.host.buffer, depth, depth_samples: depth, distances_out };
    recorder.dispatch(
      'host depth',
      this.kernels[sampleCount > 1 ? 'multisampled' : 'single'].get(),
      [width, height],
      own,
    );
    return distances_out;
  }
}
