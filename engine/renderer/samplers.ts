import type { Bindings } from './gpu/kernel';

export function createSamplers(device: GPUDevice): Bindings {
  const linear = { magFilter: 'linear', minFilter: 'linear' } as const;
  const tiled = { ...linear, addressModeU: 'repeat', addressModeV: 'repeat', addressModeW: 'repeat' } as const;
  return {
    clamped: device.createSampler(linear),
    tiled: device.createSampler(tiled),
    grazing: device.createSampler({ ...tiled, mipmapFilter: 'linear', maxAnisotropy: 8 }),
  };
}
