export interface Gpu {
  device: GPUDevice;
  adapterName: string;
  /** Whether the adapter runs on the CPU. */
  isSoftware: boolean;
}

/** A device with default limits, or undefined if there is no adapter. Timestamps are taken where they exist. */
export async function requestGpu(gpu: GPU): Promise<Gpu | undefined> {
  const adapter = await gpu.requestAdapter({ powerPreference: 'high-performance' });
  if (!adapter) return undefined;
  const device = await adapter.requestDevice({
    requiredFeatures: adapter.features.has('timestamp-query') ? ['timestamp-query'] : [],
  });
  return gpuOf(device, adapter.info);
}

export function gpuOf(device: GPUDevice, info = device.adapterInfo): Gpu {
  const { vendor, architecture, device: model, description, isFallbackAdapter } = info;
  const adapterName = (model || description ? [model, description] : [vendor, architecture]).filter(Boolean).join(' ');
  const isSoftware =
    isFallbackAdapter || /swiftshader|llvmpipe|software|basic render/i.test(`${architecture} ${adapterName}`);
  return { device, adapterName: adapterName || 'Unnamed adapter', isSoftware };
}
