/** Our renderer's side of the contest, in the browser. */
import { requestGpu } from '../../engine/renderer/device';
import { Renderer } from '../../engine/renderer/renderer';
import type { QualityName } from '../../schemas/preview-options';
import { runContest, type Result } from './contest';

export function measure(quality: QualityName): Promise<Result> {
  return runContest(quality, async (canvas, start) => {
    const gpu = await requestGpu(navigator.gpu);
    if (!gpu) throw new Error('Chromium has no WebGPU adapter.');
    const { device } = gpu;
    device.onuncapturederror = ({ error }) => console.error(error.message);
    const renderer = await Renderer.create(device, undefined, start);
    const context = canvas.getContext('webgpu') as GPUCanvasContext;
    const usage = GPUTextureUsage.STORAGE_BINDING | GPUTextureUsage.RENDER_ATTACHMENT;
    context.configure({ device, format: 'rgba8unorm', usage });
    return {
      adapter: gpu.adapterName,
      async draw(request) {
        renderer.present(request, context.getCurrentTexture());
        await device.queue.onSubmittedWorkDone();
      },
      catchUp: () => renderer.prepareEdits(start),
      opacity(request) {
        renderer.draw({ ...request, view: 'opacity' });
        return renderer.readPixels();
      },
    };
  });
}
