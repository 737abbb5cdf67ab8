import type { FrameRequest, Renderer } from '../../engine/renderer/renderer';
import type { QualityName } from '../../schemas/preview-options';
import type { Painter } from './frame-loop';

interface PainterEvents {
  onPrepared(): void;
  onError(error: unknown): void;
}

/** Shows a renderer's frames on a canvas. */
export class CanvasPainter implements Painter {
  private readonly context: GPUCanvasContext;
  private readonly prepared = new Map<QualityName, boolean>();

  constructor(
    private readonly canvas: HTMLCanvasElement,
    private readonly device: GPUDevice,
    readonly renderer: Renderer,
    private readonly events: PainterEvents,
  ) {
    this.context = canvas.getContext('webgpu') as GPUCanvasContext;
    const usage = GPUTextureUsage.COPY_DST | GPUTextureUsage.RENDER_ATTACHMENT;
    this.context.configure({ device, format: 'rgba8unorm', usage, alphaMode: 'opaque' });
  }

  isPrepared(request: FrameRequest): boolean {
    const { quality } = request;
    if (!this.prepared.has(quality)) {
      this.prepared.set(quality, false);
      this.renderer.prepareEdits(request).then(() => {
        this.prepared.set(quality, true);
        this.events.onPrepared();
      }, this.events.onError);
    }
    return this.prepared.get(quality) === true;
  }

  isConverged(request: FrameRequest): boolean {
    return this.renderer.isConverged(request);
  }

  async paint(request: FrameRequest): Promise<void> {
    try {
      // Setting a size clears the canvas, so it happens only here, where the new picture follows at once.
      if (this.canvas.width !== request.width) this.canvas.width = request.width;
      if (this.canvas.height !== request.height) this.canvas.height = request.height;
      this.renderer.present(request, this.context.getCurrentTexture());
    } catch (error) {
      this.events.onError(error);
    }
    // This can reject when the device is lost, which `device.lost` reports.
    await this.device.queue.onSubmittedWorkDone().catch(() => undefined);
  }

  /** The picture on the canvas, as a PNG file. */
  async screenshot(): Promise<ArrayBuffer> {
    const { width, height } = this.canvas;
    const pixels = new Uint8ClampedArray(await this.renderer.readPixels());
    const copy = new OffscreenCanvas(width, height);
    copy.getContext('2d', { alpha: false })?.putImageData(new ImageData(pixels, width, height), 0, 0);
    return (await copy.convertToBlob({ type: 'image/png' })).arrayBuffer();
  }
}
