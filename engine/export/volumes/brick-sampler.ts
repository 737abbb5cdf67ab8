/** Reads a volume from the GPU, in bricks of 8³ voxels. */
import type { Vec3 } from '../../../schemas/field';
import { clamp } from '../../../schemas/math';
import type { Context } from '../../renderer/gpu/context';
import type { Kernel } from '../../renderer/gpu/kernel';
import type { Size } from '../../renderer/gpu/memory';
import { Recorder } from '../../renderer/gpu/recorder';
import type { StructBuffer } from '../../renderer/gpu/struct-buffer';
import { timelineOf } from '../../runtime/timeline';
import { add, scale, subtract } from '../../runtime/vector';
import type { ExportContext } from '../format';
import { placeOf, type Volume } from './volume';

export const brickSide = 8;
export const brickVoxels = brickSide ** 3;
/** The half floats of a voxel: density, then the red, green and blue of emission. */
export const voxelChannels = 4;

export interface Brick {
  /** Of its first voxel. */
  index: Vec3;
  /** The bits of half floats. z runs fastest, then y. They last only for the call that hands them over. */
  voxels: Uint16Array;
}

const brickBytes = 2 * voxelChannels * brickVoxels;
/** Bricks in a submit. Between these the number follows the time that a submit takes. */
const [leastBricks, mostBricks] = [16, 4096];
const submitMs = 50;
/** Metres between samples at which a cloud's surface is resolved, and the most samples of a voxel. */
const sampleSpacing = 20;
const mostSamples = 32;
/** From here no part of a storm is near enough to get the extra detail that a close camera sees. */
const eyeAltitude = 200_000;

type Kernels = Record<'survey' | 'fill', Kernel>;
const compiled = new WeakMap<Context, Promise<Kernels>[]>();

/** They are kept for the next frame. */
function kernelsFor(context: Context, storms: number): Promise<Kernels> {
  const builds = compiled.get(context) ?? [];
  compiled.set(context, builds);
  const ONE_STORM = Number(storms === 1);
  const compile = (name: keyof Kernels): Promise<Kernel> => context.kernel('volume', name, { ONE_STORM });
  return (builds[ONE_STORM] ??= Promise.all([compile('survey'), compile('fill')]).then(([survey, fill]) => ({
    survey,
    fill,
  })));
}

export class BrickSampler {
  /** It has the renderer to itself until it is closed. */
  static async open(volume: Volume, { renderer, signal }: ExportContext): Promise<BrickSampler> {
    const { scene, time } = volume;
    const below: Vec3 = [...(timelineOf(scene).stateAt(time)[0]?.position ?? [0, 0]), 0];
    const camera = { position: add(below, [0, 0, eyeAltitude]), target: below, fovDegrees: 40 };
    const context = renderer.bakeDensity({
      scene,
      time,
      camera,
      width: 1,
      height: 1,
      quality: 'high',
      view: 'opacity',
    });
    const kernels = await kernelsFor(context, scene.storms.length);
    return new BrickSampler(context, kernels, volume, subtract(volume.origin, below), signal);
  }

  private readonly lattice: StructBuffer;
  private readonly buffers: Record<'corners' | 'results' | 'readback', GPUBuffer>;
  private batch = leastBricks;

  /** `origin` is the file's, in the shaders' space, which is centred under the camera. */
  private constructor(
    private readonly context: Context,
    private readonly kernels: Kernels,
    private readonly volume: Volume,
    private readonly origin: Vec3,
    private readonly signal: AbortSignal,
  ) {
    const { scene, time, axes, voxelSize, extinction, reach } = volume;
    const { STORAGE, COPY_SRC, COPY_DST, MAP_READ } = GPUBufferUsage;
    this.buffers = {
      corners: context.memory.buffer('brick corners', 16 * mostBricks, STORAGE | COPY_DST),
      results: context.memory.buffer('bricks', brickBytes * mostBricks, STORAGE | COPY_SRC),
      readback: context.memory.buffer('bricks to read', brickBytes * mostBricks, MAP_READ | COPY_DST),
    };
    const states = timelineOf(scene).stateAt(time);
    this.lattice = context.structBuffer('Lattice');
    this.lattice.write({
      voxel: axes.flatMap((axis) => [...scale(axis, voxelSize), 0]),
      extinction,
      reach,
      samples: clamp(Math.round((voxelSize / sampleSpacing) ** 3), 1, mostSamples),
      shown: states.reduce((bits, { lifecycle }, index) => bits | (Number(lifecycle.weight > 0) << index), 0),
    });
  }

  /** Hands `take`, in order, those of the bricks that start at `indices` that may have cloud. */
  async sample(indices: Vec3[], take: (brick: Brick) => void, report: (share: number) => void): Promise<void> {
    const wanted: Vec3[] = [];
    for (let first = 0; first < indices.length; first += mostBricks) {
      const some = indices.slice(first, first + mostBricks);
      await this.run('survey', some, [some.length, 1], 4, (bytes) =>
        wanted.push(...some.filter((_, at) => bytes[4 * at] !== 0)),
      );
    }
    for (let done = 0; done < wanted.length;) {
      const some = wanted.slice(done, done + this.batch);
      const start = performance.now();
      await this.run('fill', some, [brickSide, brickSide, brickSide * some.length], brickBytes, ({ buffer }) => {
        const affordable = Math.floor((some.length * submitMs) / (performance.now() - start));
        this.batch = clamp(Math.min(affordable, 2 * this.batch), leastBricks, mostBricks);
        some.forEach((index, at) => take({ index, voxels: new Uint16Array(buffer, at * brickBytes, brickBytes / 2) }));
      });
      report((done += some.length) / wanted.length);
    }
  }

  close(): void {
    this.context.memory.free(this.lattice.buffer, ...Object.values(this.buffers));
  }

  private async run(
    name: keyof Kernels,
    indices: Vec3[],
    size: Size,
    bytesEach: number,
    read: (bytes: Uint8Array) => void,
  ): Promise<void> {
    this.signal.throwIfAborted();
    const { corners, results, readback } = this.buffers;
    const places = new Float32Array(4 * indices.length);
    indices.forEach((index, at) => places.set(this.cornerOf(index), 4 * at));
    this.context.device.queue.writeBuffer(corners, 0, places);

    const length = bytesEach * indices.length;
    const recorder = new Recorder(this.context);
    const own = { lattice: this.lattice.buffer, corners, storms_out: results, voxels_out: results };
    recorder.dispatch('volume', this.kernels[name], size, own);
    recorder.encoder.copyBufferToBuffer(results, 0, readback, 0, length);
    recorder.submit();
    await readback.mapAsync(GPUMapMode.READ, 0, length);
    read(new Uint8Array(readback.getMappedRange(0, length)));
    readback.unmap();
  }

  private cornerOf(index: Vec3): Vec3 {
    const [x, y, z] = placeOf(this.volume, index);
    const [first, second, third] = this.volume.axes;
    return add(add(this.origin, scale(first, x)), add(scale(second, y), scale(third, z)));
  }
}
