import type { Context } from './context';
import type { Bindings, Kernel } from './kernel';
import type { Size } from './memory';

/** Gives the timestamps that a dispatch is to write, by the name of its stage. */
export type Profiler = (stage: string) => GPUComputePassTimestampWrites | undefined;

/** Collects the dispatches of a frame. */
export class Recorder {
  private open?: GPUCommandEncoder;

  constructor(
    private readonly context: Context,
    private readonly profiler?: Profiler,
  ) {}

  get encoder(): GPUCommandEncoder {
    return (this.open ??= this.context.device.createCommandEncoder());
  }

  /** Runs at least `size` invocations. */
  dispatch(stage: string, kernel: Kernel, [width, height, depth = 1]: Size, own: Bindings): void {
    const [x, y, z] = kernel.entryPoint.workgroupSize;
    const pass = this.encoder.beginComputePass({ label: stage, timestampWrites: this.profiler?.(stage) });
    pass.setPipeline(kernel.pipeline);
    kernel.bindGroups(this.context.shared, own).forEach((group, index) => pass.setBindGroup(index, group));
    pass.dispatchWorkgroups(Math.ceil(width / x), Math.ceil(height / y), Math.ceil(depth / z));
    pass.end();
  }

  /** Runs over `rows` rows, `slabRows` to a submit. The shader adds its `slab` binding × `slabRows` to each row. */
  dispatchInSlabs(stage: string, kernel: Kernel, [width, rows, depth]: Size, slabRows: number, own: Bindings): void {
    for (let slab = 0; slab * slabRows < rows; slab++) {
      if (slab > 0) this.submit();
      const size: Size = [width, Math.min(slabRows, rows - slab * slabRows), depth];
      this.dispatch(stage, kernel, size, { ...own, slab: this.context.memory.index(slab) });
    }
  }

  /** Submits what has been recorded. Recording may go on afterwards. */
  submit(): void {
    if (this.open) this.context.device.queue.submit([this.open.finish()]);
    this.open = undefined;
  }
}
