import type { Context } from './context';
import type { Bindings, Kernel } from './kernel';
import type { Size } from './memory';

export interface Profiler {
  /** Whether each dispatch is to have a pass of its own, so that it can be timed. */
  readonly isByStage: boolean;
  /** The timestamps that a pass is to write, by the name of its first stage. */
  stamps(stage: string): GPUComputePassTimestampWrites | undefined;
}

/** Collects the dispatches of a frame, in as few passes as can be. */
export class Recorder {
  private open?: GPUCommandEncoder;
  private pass?: GPUComputePassEncoder;

  constructor(
    private readonly context: Context,
    private readonly profiler?: Profiler,
  ) {}

  /** For copies. Do not keep it across a dispatch. */
  get encoder(): GPUCommandEncoder {
    this.pass?.end();
    this.pass = undefined;
    return (this.open ??= this.context.device.createCommandEncoder());
  }

  /** Runs at least `size` invocations. */
  dispatch(stage: string, kernel: Kernel, [width, height, depth = 1]: Size, own: Bindings): void {
    const [x, y, z] = kernel.entryPoint.workgroupSize;
    const groups = kernel.bindGroups(this.context.shared, own);
    if (!this.pass || this.profiler?.isByStage) {
      const { encoder } = this;
      this.pass = encoder.beginComputePass({ timestampWrites: this.profiler?.stamps(stage) });
    }
    const { pass } = this;
    pass.setPipeline(kernel.pipeline);
    groups.forEach((group, index) => pass.setBindGroup(index, group));
    pass.dispatchWorkgroups(Math.ceil(width / x), Math.ceil(height / y), Math.ceil(depth / z));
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
    if (this.open) this.context.device.queue.submit([this.encoder.finish()]);
    this.open = undefined;
  }
}
