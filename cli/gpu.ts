import { GpuFaults } from '../engine/export/gpu-faults';
import { requestGpu, type Gpu } from '../engine/renderer/device';
import type { Encoding } from '../engine/renderer/passes/composite-pass';
import { Renderer, type FrameRequest } from '../engine/renderer/renderer';
import { messageOf } from '../schemas/wording';
import { CliError } from './command';
import { slowDawnPolling } from './dawn-polling';

export interface GpuSession extends Gpu {
  renderer: Renderer;
  /** Settles as `work` does, but rejects if the GPU reports an error or is lost meanwhile. */
  checked<Result>(work: () => Promise<Result>): Promise<Result>;
}

/** Dawn crashes if the object that `create` returns is collected. */
const instances: GPU[] = [];

/** Opens the GPU through Dawn, runs `work` and closes it. The kernels for `first` compile at once. */
export async function withGpu<Result>(
  work: (session: GpuSession) => Promise<Result>,
  first?: FrameRequest,
  encoding?: Encoding,
): Promise<Result> {
  const gpu = await openGpu();
  const { device } = gpu;
  const lost = device.lost.then(({ message }) => Promise.reject(new CliError(`The GPU was lost: ${message}`)));
  // Destroying the device at the end loses it too, when nothing is waiting.
  lost.catch(() => undefined);

  async function checked<Value>(job: () => Promise<Value>): Promise<Value> {
    const faults = new GpuFaults(device);
    return Promise.race([job(), lost]).finally(() => faults.close());
  }

  try {
    return await work({
      ...gpu,
      checked,
      renderer: await checked(() => Renderer.create(device, undefined, first, encoding)),
    });
  } finally {
    device.destroy();
  }
}

export async function openGpu(): Promise<Gpu> {
  const dawn = await import('webgpu').catch((error: unknown) => {
    throw new CliError(`The "webgpu" package, which drawing needs, could not be loaded: ${messageOf(error)}`);
  });
  Object.assign(globalThis, dawn.globals);
  // Dawn otherwise rounds timestamps to about 65 µs, which is longer than most passes.
  const instance = dawn.create(['disable-dawn-features=timestamp_quantization']);
  instances.push(instance);
  const gpu = await requestGpu(instance);
  if (!gpu) {
    throw new CliError(
      'There is no WebGPU adapter. Install a GPU driver or, on Linux, set VK_ICD_FILENAMES to a software Vulkan ' +
        'driver such as lavapipe.',
    );
  }
  if (gpu.isSoftware) slowDawnPolling();
  console.error(`Adapter: ${gpu.adapterName}`);
  return gpu;
}
