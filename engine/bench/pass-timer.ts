import type { Profiler } from '../renderer/gpu/recorder';

/** The most that a query set may hold. */
const capacity = 4096;

export interface FrameTimes {
  /** GPU clock at the start of the frame's first pass, ms. */
  startMs: number;
  /** The same at the end of its last. */
  endMs: number;
  /** Time spent in each stage, ms. */
  passes: Record<string, number>;
}

/** Times each frame, or each dispatch, with queries for which the device needs the `timestamp-query` feature. */
export class PassTimer implements Profiler {
  private readonly sets: GPUQuerySet[] = [];
  private readonly dispatches: { frame: number; stage: string }[] = [];
  private frame = 0;

  constructor(
    private readonly device: GPUDevice,
    readonly isByStage: boolean,
  ) {}

  stamps(stage: string): GPUComputePassTimestampWrites {
    const query = 2 * this.dispatches.length;
    this.dispatches.push({ frame: this.frame, stage });
    const querySet = (this.sets[Math.floor(query / capacity)] ??= this.device.createQuerySet({
      type: 'timestamp',
      count: capacity,
    }));
    return { querySet, beginningOfPassWriteIndex: query % capacity, endOfPassWriteIndex: (query % capacity) + 1 };
  }

  endFrame(): void {
    this.frame++;
  }

  /** Waits for the GPU, and frees the queries. */
  async finish(): Promise<FrameTimes[]> {
    const stamps = await this.readStamps();
    const since = (query: number): number => Number((stamps[query] ?? 0n) - (stamps[0] ?? 0n)) / 1e6;
    const frames: FrameTimes[] = [];
    this.dispatches.forEach(({ frame, stage }, index) => {
      const times = (frames[frame] ??= { startMs: since(2 * index), endMs: 0, passes: {} });
      times.endMs = since(2 * index + 1);
      times.passes[stage] = (times.passes[stage] ?? 0) + since(2 * index + 1) - since(2 * index);
    });
    return frames;
  }

  private async readStamps(): Promise<BigUint64Array> {
    const { device, sets } = this;
    const size = 8 * capacity * sets.length;
    const resolved = device.createBuffer({ size, usage: GPUBufferUsage.QUERY_RESOLVE | GPUBufferUsage.COPY_SRC });
    const mapped = device.createBuffer({ size, usage: GPUBufferUsage.COPY_DST | GPUBufferUsage.MAP_READ });
    const encoder = device.createCommandEncoder();
    sets.forEach((set, index) => encoder.resolveQuerySet(set, 0, capacity, resolved, 8 * capacity * index));
    encoder.copyBufferToBuffer(resolved, 0, mapped, 0, size);
    device.queue.submit([encoder.finish()]);
    await mapped.mapAsync(GPUMapMode.READ);
    const stamps = new BigUint64Array(mapped.getMappedRange().slice(0));
    for (const resource of [resolved, mapped, ...sets]) resource.destroy();
    return stamps;
  }
}
