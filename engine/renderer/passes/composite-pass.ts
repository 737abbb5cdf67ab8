import type { FrameShape } from '../frame-shape';
import type { Context } from '../gpu/context';
import type { Image } from '../gpu/memory';
import type { Recorder } from '../gpu/recorder';
import { Sized } from '../gpu/sized';
import { Builds, type BuildName } from './builds';

/** `display` is tone-mapped sRGB in bytes, and `linear` is exposed light in floats. */
export type Encoding = 'display' | 'linear';

const formats = { display: 'rgba8unorm', linear: 'rgba32float' } as const;

/** Puts the cloud layer over the sky and the land, in one encoding. */
export class CompositePass {
  readonly builds: Builds;
  private readonly output;

  constructor(
    context: Context,
    private readonly encoding: Encoding,
  ) {
    const { memory } = context;
    const usage = GPUTextureUsage.STORAGE_BINDING | GPUTextureUsage.COPY_SRC;
    this.builds = new Builds(context, 'composite', encoding, ['directLight']);
    this.output = new Sized(memory, (width: number, height: number) => ({
      picture: memory.image('picture', formats[encoding], [width, height], { usage }),
    }));
  }

  get picture(): GPUTexture {
    return this.output.current.picture.texture;
  }

  encode(
    recorder: Recorder,
    { size, slabRows }: FrameShape,
    build: BuildName,
    inputs: { cloud_layer: Image; motion: Image; drops: GPUBuffer },
  ): void {
    this.output.fit(...size);
    const own = { ...inputs, [`${this.encoding}_out`]: this.output.current.picture };
    recorder.dispatchInSlabs('composite', this.builds.get(build), size, slabRows, own);
  }
}
