/** Watches a page's use of WebGPU from outside, so that no test has to take the preview's word for it. */
export interface GpuSpy {
  submits: number;
  compiles: number;
  devices: GPUDevice[];
}

declare global {
  var gpuSpy: GpuSpy;
}

/** Runs in every frame of the page, before its own scripts. */
export function installGpuSpy(): void {
  if (globalThis.gpuSpy || !globalThis.GPUDevice) return;
  const spy: GpuSpy = (globalThis.gpuSpy = { submits: 0, compiles: 0, devices: [] });
  const after = <Owner>(owner: Owner, method: keyof Owner, note: (result: unknown) => unknown): void => {
    owner[method] = new Proxy(owner[method] as () => unknown, {
      apply(target, self, args) {
        const result: unknown = Reflect.apply(target, self, args);
        note(result);
        return result;
      },
    }) as Owner[keyof Owner];
  };
  after(GPUQueue.prototype, 'submit', () => spy.submits++);
  for (const method of ['createShaderModule', 'createComputePipeline', 'createComputePipelineAsync'] as const) {
    after(GPUDevice.prototype, method, () => spy.compiles++);
  }
  after(GPUAdapter.prototype, 'requestDevice', async (device) => spy.devices.push((await device) as GPUDevice));
}
