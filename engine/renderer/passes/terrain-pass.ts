import type { Frame } from '../frame';
import type { FrameRequest } from '../frame-request';
import type { FrameShape } from '../frame-shape';
import { nowIf, type Context, type Need } from '../gpu/context';
import type { Recorder } from '../gpu/recorder';
import { Sized } from '../gpu/sized';

/** Whether anything but the plain can end a ray. */
export function hasSurfaces({ request, surroundings }: Frame): boolean {
  return Boolean(request.depth ?? surroundings.terrain.field);
}

/**
 * Keeps the terrain's heights. Finds what is solid under each pixel, the land or the host's own scene, whenever that,
 * the camera or the light has moved.
 */
export class TerrainPass {
  private readonly kernels;
  private readonly grid;
  private readonly found;
  private heightsKey?: string;
  private last?: { viewKey?: string; depth: FrameRequest['depth'] };

  constructor(private readonly context: Context) {
    const { memory } = context;
    const forLand = (frame: Frame): Need => (frame.request.depth ? 'never' : nowIf(hasSurfaces(frame)));
    this.kernels = {
      land: context.lazyKernel('terrain', 'find', forLand),
      withHost: context.lazyKernel('terrain', 'find_with_host', ({ request }) => (request.depth ? 'now' : 'never')),
      ends: context.lazyKernel('terrain', 'end_rays', (frame) => nowIf(hasSurfaces(frame))),
    };
    this.grid = new Sized(memory, (samples: number) => ({
      height_samples: memory.buffer('heights', 4 * samples, GPUBufferUsage.STORAGE | GPUBufferUsage.COPY_DST),
    }));
    this.found = new Sized(memory, (width: number, height: number, across: number, down: number) => ({
      surfaces: memory.image('surfaces', 'rg32uint', [width, height]),
      ray_ends: memory.image('ray ends', 'r32float', [across, down]),
    }));
  }

  encode(recorder: Recorder, frame: Frame, { size, blocks, slabRows }: FrameShape): void {
    const { kernels, context } = this;
    const { camera, depth, tile, isPanorama } = frame.request;
    const { terrain, lights } = frame.surroundings;
    const { field } = terrain;
    this.grid.fit(field?.heights.length ?? 1);
    if (hasSurfaces(frame)) this.found.fit(...size, ...blocks);
    else this.found.fit(1, 1, 1, 1);
    Object.assign(context.shared, this.grid.current, this.found.current);
    if (field && field.key !== this.heightsKey)
      context.device.queue.writeBuffer(this.grid.current.height_samples, 0, field.heights);
    this.heightsKey = field?.key;

    const viewKey = hasSurfaces(frame)
      ? JSON.stringify([field?.key, size, blocks, camera, tile, isPanorama, lights.key.direction])
      : undefined;
    if (viewKey && (viewKey !== this.last?.viewKey || depth !== this.last.depth)) {
      const { surfaces, ray_ends } = this.found.current;
      const own = { surfaces_out: surfaces, ends_out: ray_ends, ...(depth && { host_distances: depth }) };
      recorder.dispatchInSlabs('terrain', (depth ? kernels.withHost : kernels.land).get(), size, slabRows, own);
      recorder.dispatch('terrain', kernels.ends.get(), blocks, own);
    }
    this.last = { viewKey, depth };
  }
}
