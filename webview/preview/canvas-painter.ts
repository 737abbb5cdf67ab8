import { signal } from '@preact/signals';
import type { Gpu } from '../../engine/renderer/device';
import { MaterialError } from '../../engine/renderer/material-error';
import type { FrameRequest, Renderer } from '../../engine/renderer/renderer';
import type { Scene } from '../../schemas/scene';
import { CompileQueue, type CompileEvents } from './compile-queue';
import type { Painter } from './frame-loop';

/** Shows a renderer's frames on a canvas. */
export class CanvasPainter implements Painter {
  readonly compiles: CompileQueue;
  /** The latest scene in which a loop of the material has been stopped. */
  readonly stoppedLoop = signal<{ scene: Scene; error: MaterialError } | undefined>(undefined);
  private readonly context: GPUCanvasContext;
  private shown?: FrameRequest;

  constructor(
    private readonly canvas: HTMLCanvasElement,
    private readonly gpu: Gpu,
    readonly renderer: Renderer,
    private readonly events: CompileEvents,
  ) {
    const { device, isSoftware } = gpu;
    // A software adapter draws with the cores that compile.
    this.compiles = new CompileQueue(renderer, isSoftware ? 1 : Infinity, events);
    this.context = canvas.getContext('webgpu') as GPUCanvasContext;
    const usage = GPUTextureUsage.STORAGE_BINDING | GPUTextureUsage.RENDER_ATTACHMENT;
    this.context.configure({ device, format: 'rgba8unorm', usage, alphaMode: 'opaque' });
  }

  isPrepared(request: FrameRequest): boolean {
    return this.compiles.isPrepared(request);
  }

  isConverged(request: FrameRequest): boolean {
    return this.renderer.isConverged(request);
  }

  async paint(request: FrameRequest, samples: number): Promise<void> {
    try {
      for (let left = samples; left > 1 && !this.renderer.isConverged(request); left--)
        this.renderer.accumulate(request);
      // Setting a size clears the canvas, so it happens only here, where the new picture follows at once.
      if (this.canvas.width !== request.width) this.canvas.width = request.width;
      if (this.canvas.height !== request.height) this.canvas.height = request.height;
      this.renderer.present(request, this.context.getCurrentTexture());
      this.shown = request;
      if (request.scene.clouds.material)
        this.renderer.materials.checkLoops().catch((error) => this.noteLoop(request.scene, error));
    } catch (error) {
      this.events.onError(error);
    }
    if (!this.gpu.isSoftware) this.compiles.lookAhead(request);
    // This can reject when the device is lost, which `device.lost` reports.
    await this.gpu.device.queue.onSubmittedWorkDone().catch(() => undefined);
    this.compiles.lookAhead(request);
  }

  /** The picture on the canvas, as a PNG file. A canvas cannot be read once it is shown, so this draws it again. */
  async screenshot(): Promise<ArrayBuffer> {
    const { width, height } = this.canvas;
    if (this.shown) this.renderer.draw(this.shown);
    const pixels = new Uint8ClampedArray(await this.renderer.readPixels());
    const copy = new OffscreenCanvas(width, height);
    copy.getContext('2d', { alpha: false })?.putImageData(new ImageData(pixels, width, height), 0, 0);
    return (await copy.convertToBlob({ type: 'image/png' })).arrayBuffer();
  }

  /** Any other error is the loss of the device. */
  private noteLoop(scene: Scene, error: unknown): void {
    if (error instanceof MaterialError && scene !== this.stoppedLoop.value?.scene)
      this.stoppedLoop.value = { scene, error };
  }
}
