import type { Fall } from '../falls';
import type { FrameShape } from '../frame-shape';
import { nowIf, type Context } from '../gpu/context';
import type { Recorder } from '../gpu/recorder';
import { Sized } from '../gpu/sized';
import { Builds, type BuildName } from './builds';

/** What a storage buffer holds by default. The rest of a larger picture has no drops. */
const mostPixels = 2 ** 25;
/** `LANES` in the particles shader matches it. */
const lanes = 8;

/** Sums the raindrops and snowflakes over each pixel, for the composite. */
export class ParticlePass {
  private readonly builds;
  private readonly falls;
  private readonly sums;

  constructor(private readonly context: Context) {
    const { memory } = context;
    this.builds = new Builds(context, 'particles', 'splat', ['directLight'], ({ falls }) => nowIf(falls.length > 0));
    this.falls = context.structBuffer('Falls');
    this.sums = new Sized(memory, (pixels: number) => ({
      drops: memory.buffer('drops', 4 * pixels, GPUBufferUsage.STORAGE | GPUBufferUsage.COPY_DST),
    }));
  }

  encode(recorder: Recorder, falls: Fall[], { size }: FrameShape, build: BuildName): GPUBuffer {
    this.sums.fit(falls.length > 0 ? Math.min(size[0] * size[1], mostPixels) : 1);
    const { drops } = this.sums.current;
    if (falls.length === 0) return drops;
    this.falls.write({ list: falls });
    recorder.encoder.clearBuffer(drops);
    falls.forEach(({ count }, index) => {
      const own = { falls: this.falls.buffer, fall_index: this.context.memory.index(index), drops_out: drops };
      recorder.dispatch('particles', this.builds.get(build), [lanes, Math.ceil(count)], own);
    });
    return drops;
  }
}
