import type { Frame } from '../frame';
import type { FrameShape } from '../frame-shape';
import type { Context } from '../gpu/context';
import type { Kernel } from '../gpu/kernel';
import type { Recorder } from '../gpu/recorder';
import { Sized } from '../gpu/sized';

/** Keeps the terrain's heights, and finds the land under each pixel whenever the camera or the light has moved. */
export class TerrainPass {
  static async create(context: Context): Promise<TerrainPass> {
    return new TerrainPass(context, await context.kernel('terrain', 'find'));
  }

  private readonly grid;
  private readonly found;
  private heightsKey?: string;
  private viewKey?: string;

  private constructor(
    private readonly context: Context,
    private readonly find: Kernel,
  ) {
    const { memory } = context;
    this.grid = new Sized(memory, (samples: number) => ({
      height_samples: memory.buffer('heights', 4 * samples, GPUBufferUsage.STORAGE | GPUBufferUsage.COPY_DST),
    }));
    this.found = new Sized(memory, (width: number, height: number) => ({
      surfaces: memory.image('surfaces', 'rg32uint', [width, height]),
    }));
  }

  encode(recorder: Recorder, { request, surroundings }: Frame, { size, slabRows }: FrameShape): void {
    const { device, shared } = this.context;
    const { field } = surroundings.terrain;
    this.grid.fit(field?.heights.length ?? 1);
    this.found.fit(field ? size[0] : 1, field ? size[1] : 1);
    Object.assign(shared, this.grid.current, this.found.current);
    if (field && field.key !== this.heightsKey)
      device.queue.writeBuffer(this.grid.current.height_samples, 0, field.heights);
    this.heightsKey = field?.key;

    const viewKey = field && JSON.stringify([field.key, size, request.camera, surroundings.lights.key.direction]);
    if (viewKey && viewKey !== this.viewKey) {
      recorder.dispatchInSlabs('terrain', this.find, size, slabRows, { surfaces_out: this.found.current.surfaces });
    }
    this.viewKey = viewKey;
  }
}
