import type { Frame } from '../frame';
import type { FrameShape } from '../frame-shape';
import type { Context } from '../gpu/context';
import type { Recorder } from '../gpu/recorder';
import { Sized } from '../gpu/sized';
import type { Layers } from './reconstruct-pass';
import type { Samples } from './shade-pass';

/** `cell_of` in the camera shader matches it. */
const cellSide = 8;
/** The counts of samples at which the mean is looked at. A cell may stop at any but the first. */
const looks = [4, 8, 13, 19, 25];

/** Takes the place of reconstruction in a still: sums its samples, and stops those of the cells that have settled. */
export class StillPass {
  private readonly kernel;
  private readonly uniforms;
  private readonly allNoisy: GPUBuffer;
  private readonly ofCloud;
  private readonly ofResponse;

  constructor(private readonly context: Context) {
    const { memory } = context;
    const { STORAGE, COPY_SRC, COPY_DST } = GPUBufferUsage;
    this.kernel = context.lazyKernel('still', 'add', ({ request }) => (request.isStill ? 'now' : 'never'));
    this.uniforms = context.structBuffer('StillSample');
    context.shared.cell_noise = this.allNoisy = memory.buffer('all noisy', 4, STORAGE | COPY_DST);
    context.device.queue.writeBuffer(this.allNoisy, 0, Int32Array.of(-1));
    this.ofCloud = new Sized(memory, (width: number, height: number) => {
      const cells = Math.ceil(width / cellSide) * Math.ceil(height / cellSide);
      return {
        cloud_sums: memory.buffer('sums', 16 * width * height, STORAGE),
        looks: memory.buffer('looks', 8 * width * height, STORAGE),
        noise_out: memory.buffer('new cell noise', 4 * cells, STORAGE | COPY_SRC | COPY_DST),
        cell_noise: memory.buffer('cell noise', 4 * cells, STORAGE | COPY_DST),
        cloud_out: memory.image('mean', 'rgba16float', [width, height]),
      };
    });
    this.ofResponse = new Sized(memory, (width: number, height: number) => ({
      response_sums: memory.buffer('sums', 16 * width * height, STORAGE),
      response_out: memory.image('mean', 'rgba16float', [width, height]),
      spare: memory.image('flashing layer', 'rgba16float', [width, height]),
    }));
  }

  /** `count` includes this sample. */
  encode(
    recorder: Recorder,
    { flashes }: Frame,
    { size, quality }: FrameShape,
    inputs: Samples,
    count: number,
  ): Layers {
    this.ofCloud.fit(...size);
    if (flashes.length > 0) this.ofResponse.fit(...size);
    else this.ofResponse.fit(1, 1);
    const own = { ...inputs, ...this.ofCloud.current, ...this.ofResponse.current, still: this.uniforms.buffer };
    const { tolerance } = quality;
    const look = tolerance ? looks.indexOf(count) : -1;
    const before = looks[look - 1];
    // If samples are independent, the mean's move has (count - before) / before of its variance.
    const strictness = tolerance && before ? before / (count - before) / tolerance ** 2 : 0;
    this.uniforms.write({ count, strictness, is_looking: Number(look >= 0) });
    if (strictness > 0) recorder.encoder.clearBuffer(own.noise_out);
    recorder.dispatch('reconstruct', this.kernel.get(), size, own);
    if (strictness > 0) {
      recorder.encoder.copyBufferToBuffer(own.noise_out, 0, own.cell_noise, 0, own.cell_noise.size);
      this.context.shared.cell_noise = own.cell_noise;
    }
    return { cloud: own.cloud_out, response: own.response_out, spare: own.spare };
  }

  /** From now on every ray is marched. */
  forget(): void {
    this.context.shared.cell_noise = this.allNoisy;
  }

  /** Gives back the memory, which a live frame has no use for. */
  free(): void {
    this.forget();
    this.ofCloud.fit(1, 1);
    this.ofResponse.fit(1, 1);
  }
}
