/** The life of the preview's GPU device: getting one, reloading shaders on it, and losing it. */
import { computed, signal } from '@preact/signals';
import { requestGpu, type Gpu } from '../../engine/renderer/device';
import { Renderer } from '../../engine/renderer/renderer';
import type { DrawnScene } from '../../schemas/protocol';
import { messageOf } from '../../schemas/wording';
import type { ShaderLibrary } from '../../shaders/library';
import { AutoQuality, type Rung } from './auto-quality';
import { CanvasPainter } from './canvas-painter';
import { FrameLoop } from './frame-loop';
import type { PreviewModel } from './preview-model';

export type GpuState =
  | { kind: 'starting' }
  | { kind: 'no-adapter' }
  | { kind: 'drawing'; gpu: Gpu; auto: AutoQuality; painter: CanvasPainter; loop: FrameLoop }
  | { kind: 'lost' }
  | { kind: 'failed'; message: string };

const lossesToGiveUp = 2;

export class GpuSession {
  readonly state = signal<GpuState>({ kind: 'starting' });
  /** The painter, once it has put a picture on the canvas. */
  readonly painted = computed(() => {
    const state = this.state.value;
    return state.kind === 'drawing' && state.loop.meter.report.value ? state.painter : undefined;
  });
  /** Known as soon as there is an adapter. */
  readonly isSoftware = signal(false);
  /** Whether this device replaces a lost one, at lower quality. */
  readonly hasRecovered = signal(false);
  /** Why the latest rebuilt shaders are not in use. */
  readonly shaderError = signal<string | undefined>(undefined);
  private device?: GPUDevice;
  private shaders?: ShaderLibrary;
  private shaderReloads = Promise.resolve();
  private isDisposed = false;
  private losses = 0;
  private failedRung?: Rung;

  constructor(
    readonly canvas: HTMLCanvasElement,
    private readonly model: PreviewModel,
    private readonly onDrawn: (drawn: DrawnScene) => void,
  ) {}

  async start(): Promise<void> {
    this.release({ kind: 'starting' });
    let device: GPUDevice | undefined;
    try {
      const gpu = navigator.gpu && (await requestGpu(navigator.gpu));
      if (this.isDisposed) return gpu?.device.destroy();
      if (!gpu) return this.release({ kind: 'no-adapter' });
      this.isSoftware.value = gpu.isSoftware;
      device = this.device = gpu.device;
      void device.lost.then(() => this.device === device && this.onLost());
      device.onuncapturederror = ({ error }) => this.device === device && this.fail(error.message);
      const renderer = await Renderer.create(device, this.shaders);
      if (this.device === device) this.drawWith(gpu, new AutoQuality(gpu.isSoftware, this.failedRung), renderer);
    } catch (error) {
      if (this.device === device) this.fail(error);
    }
  }

  dispose(): void {
    this.isDisposed = true;
    this.release({ kind: 'starting' });
  }

  /** Takes a `ShaderLibrary` as JSON. If it does not compile, the shaders in use stay in use. */
  reloadShaders(json: string): void {
    this.shaderReloads = this.shaderReloads
      .then(() => this.useShaders(JSON.parse(json) as ShaderLibrary))
      .then(() => undefined, messageOf)
      .then((error) => void (this.shaderError.value = error));
  }

  private async useShaders(shaders: ShaderLibrary): Promise<void> {
    const state = this.state.value;
    if (state.kind !== 'drawing') {
      this.shaders = shaders;
      if (state.kind === 'failed') await this.start();
      return;
    }
    const renderer = await Renderer.create(state.gpu.device, shaders);
    const request = state.loop.request();
    try {
      if (request) await renderer.prepareEdits(request);
    } catch (error) {
      renderer.destroy();
      throw error;
    }
    this.shaders = shaders;
    if (this.state.value !== state) return;
    state.loop.stop();
    state.painter.compiles.stop();
    state.painter.renderer.destroy();
    this.drawWith(state.gpu, state.auto, renderer);
  }

  private drawWith(gpu: Gpu, auto: AutoQuality, renderer: Renderer): void {
    const painter = new CanvasPainter(this.canvas, gpu, renderer, {
      onPrepared: () => loop.restart(),
      onError: (error) => this.device === gpu.device && this.fail(error),
    });
    const loop = new FrameLoop(this.model, painter, auto, this.onDrawn);
    this.state.value = { kind: 'drawing', gpu, auto, painter, loop };
  }

  private onLost(): void {
    const state = this.state.value;
    if (state.kind === 'drawing') this.failedRung = state.loop.lastRung ?? this.failedRung;
    this.model.setQuality('auto');
    this.hasRecovered.value = ++this.losses < lossesToGiveUp;
    if (this.hasRecovered.value) void this.start();
    else this.release({ kind: 'lost' });
  }

  private fail(error: unknown): void {
    this.release({ kind: 'failed', message: messageOf(error) });
  }

  private release(next: GpuState): void {
    const state = this.state.value;
    if (state.kind === 'drawing') {
      state.loop.stop();
      state.painter.compiles.stop();
    }
    this.device?.destroy();
    this.device = undefined;
    this.state.value = next;
  }
}
