/** Counts, from outside, what the pages of a window hold on the GPU, and what WebGPU complains of. */
export interface GpuLedger {
  /** Of one page: the devices that are not lost, with the bytes of each texture and buffer that is not destroyed. */
  devices: Map<GPUDevice, Map<object, number>>;
}

declare global {
  var gpuLedger: GpuLedger;
  /** Of the window. While compiles are held they never finish, and so cost nothing. */
  var soakWindow: { errors: string[]; holdsCompiles: boolean; heldCompiles: number };
}

/** Runs in every frame, before its own scripts. */
export function installGpuLedger(): void {
  if (globalThis.gpuLedger || !globalThis.GPUDevice) return;
  const { devices } = (globalThis.gpuLedger = { devices: new Map() } as GpuLedger);
  // The window makes its own record, which must not keep a closed page alive.
  const shared = ((top as unknown as typeof globalThis).soakWindow ??= {
    errors: [],
    holdsCompiles: false,
    heldCompiles: 0,
  });
  function around<Owner, Result>(
    owner: Owner,
    method: keyof Owner,
    wrapper: (self: Owner, call: () => Result) => Result,
  ): void {
    owner[method] = new Proxy(owner[method] as () => Result, {
      apply: (target, self, args) => wrapper(self, () => Reflect.apply(target, self, args)),
    }) as Owner[keyof Owner];
  }

  around(GPUAdapter.prototype, 'requestDevice', async (_, call: () => Promise<GPUDevice>) => {
    const device = await call();
    devices.set(device, new Map());
    device.addEventListener('uncapturederror', ({ error }) => shared.errors.push(error.message));
    void device.lost.then(() => devices.delete(device));
    return device;
  });
  around(GPUDevice.prototype, 'popErrorScope', async (_, call: () => Promise<GPUError | null>) => {
    const error = await call();
    if (error) shared.errors.push(error.message);
    return error;
  });
  around(GPUDevice.prototype, 'createComputePipelineAsync', (_, call: () => Promise<unknown>) => {
    if (!shared.holdsCompiles) return call();
    shared.heldCompiles++;
    return new Promise(() => undefined);
  });
  around(GPUDevice.prototype, 'createBuffer', (device, call: () => GPUBuffer) => {
    const buffer = call();
    devices.get(device)?.set(buffer, buffer.size);
    return buffer;
  });
  around(GPUDevice.prototype, 'createTexture', (device, call: () => GPUTexture) => {
    const texture = call();
    const [, channels = 'rgba', bits = '8'] = /^([rgba]+)(\d+)/.exec(texture.format) ?? [];
    devices
      .get(device)
      ?.set(
        texture,
        (texture.width * texture.height * texture.depthOrArrayLayers * channels.length * Number(bits)) / 8,
      );
    return texture;
  });
  for (const { prototype } of [GPUBuffer, GPUTexture]) {
    around(prototype, 'destroy', (resource, call) => {
      for (const held of devices.values()) held.delete(resource);
      return call();
    });
  }
}
