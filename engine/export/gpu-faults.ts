const filters = ['validation', 'internal', 'out-of-memory'] as const;

/** Catches what a device reports. A faulty GPU goes on handing back empty results, which must not reach a file. */
export class GpuFaults {
  private fault?: string;
  private checks: Promise<unknown> = Promise.resolve();

  constructor(private readonly device: GPUDevice) {
    void device.lost.then(({ message }) => (this.fault ??= `The GPU was lost: ${message}`));
    this.open();
  }

  /** Rejects if anything that was submitted until now has failed. */
  check(): Promise<void> {
    const closed = this.close();
    this.open();
    return closed;
  }

  /** The last check. */
  async close(): Promise<void> {
    const errors = filters.map(async () => {
      const error = await this.device.popErrorScope();
      if (error) this.fault ??= `The GPU could not draw this: ${error.message}`;
    });
    await (this.checks = Promise.all([this.checks, ...errors]).then(() => undefined));
    if (this.fault !== undefined) throw new Error(this.fault);
  }

  private open(): void {
    for (const filter of filters) this.device.pushErrorScope(filter);
  }
}
