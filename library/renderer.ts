/** `stormwright/renderer`: draws a runtime into a game's frame, on the game's own device. */
import { gpuOf } from '../engine/renderer/device';
import { Recorder } from '../engine/renderer/gpu/recorder';
import { Renderer } from '../engine/renderer/renderer';
import { defaultCamera } from '../engine/runtime/camera';
import type { Runtime } from '../engine/runtime/runtime';
import { asAssetError } from './asset-error';
import { Blender, type Output } from './blender';
import { DepthReader } from './depth-reader';
import { checkFrame, checkTexture, type StormFrame } from './frame';
import { hostCamera } from './host-camera';
import { LightProbes, type Light } from './light-probes';

export { stormLightWgsl } from './light-probes';
export type { Light, Output, StormFrame };

export class StormRenderer {
  /** Any device will do: no optional feature or raised limit is needed. */
  static async create(device: GPUDevice): Promise<StormRenderer> {
    return new StormRenderer(await Renderer.create(device));
  }

  private readonly depthReader: DepthReader;
  private readonly probes: LightProbes;
  private readonly blender: Blender;
  private isDestroyed = false;

  private constructor(private readonly renderer: Renderer) {
    this.depthReader = new DepthReader(renderer.context);
    this.probes = new LightProbes(renderer.context);
    this.blender = new Blender(renderer.context);
  }

  /** An `array<StormLight, 1024>` for the last frame's `probes`, to bind as uniform or storage. */
  get lights(): GPUBuffer {
    return this.probes.lights;
  }

  /** Bytes of textures and buffers held. */
  get gpuBytes(): number {
    return this.renderer.gpuBytes;
  }

  /**
   * Compiles, off this thread, what drawing this runtime can need, so that no frame waits for it. On a software adapter
   * that is left at what it needs now. A material that does not compile is an `AssetError`.
   */
  async prepare({ scene, time }: Runtime): Promise<void> {
    const { renderer, depthReader } = this;
    const shot = { width: 1, height: 1, quality: 'high', view: 'final' } as const;
    const depth = renderer.context.memory.image('no distances', 'r32float', [1, 1]);
    const request = { ...shot, scene, time, camera: defaultCamera(scene, time, 1), depth };
    const others = [this.probes.kernel, ...Object.values(depthReader.kernels)].map((kernel) => kernel.prepare());
    if (!gpuOf(renderer.context.device).isSoftware) {
      others.push(
        ...[request, { ...request, depth: undefined }].map((one) => renderer.prepareEdits(one, 'half_float')),
      );
    }
    await renderer
      .prepare(request, 'half_float')
      .catch((error: unknown) => Promise.reject(asAssetError(error)))
      .finally(() => (renderer.context.memory.free(depth), Promise.all(others)));
  }

  /** Submits its own commands, so submit those that draw into `target` and `depth` first. */
  draw(frame: StormFrame): void {
    if (this.isDestroyed) throw new Error('This renderer has been destroyed.');
    checkFrame(frame, this.renderer.context.device);
    const { renderer, depthReader } = this;
    const { runtime, world, target, depth, probes, quality = 'high', backdrop = 'world' } = frame;
    const { width, height } = target;
    const host = hostCamera(frame.view, frame.projection, world);

    const recorder = new Recorder(renderer.context);
    const distances = depth && depthReader.encode(recorder, depth, host.depth);
    const { scene, time } = runtime;
    const { camera } = host;
    const { automatic, relative } = renderer.draw(
      { scene, time, camera, width, height, quality, view: 'final', backdrop, depth: distances && { ...distances } },
      'half_float',
      recorder,
    ).surroundings.lights.exposure;

    const { exposure = automatic * relative, output = target.format.endsWith('float') ? 'linear' : 'display' } = frame;
    const gain = exposure / (automatic * relative);
    const points = probes?.map((point) => world.toScene(point)) ?? [camera.position];
    this.probes.encode(recorder, world, points, camera.position, exposure, gain);
    const outlines =
      distances && target.sampleCount > 1
        ? {
            distances: distances.view,
            depth: depthReader.imageOf(depth).view,
            emptyDepth: Number(host.depth.scale < 0),
          }
        : undefined;
    this.blender.blend(recorder.encoder, renderer.picture('half_float'), target, output, gain, outlines);
    recorder.submit();
  }

  /** What `lights` holds, for an engine that sets its lights from script. It waits for the GPU. */
  readLights(): Promise<Light[]> {
    return this.probes.read();
  }

  /** Replaces `target` with `source`, which is linear and as large, tone-mapped as Stormwright's pictures are. */
  toneMap(source: GPUTexture, target: GPUTexture): void {
    checkTexture('target', target, 'RENDER_ATTACHMENT');
    checkTexture('source', source, 'TEXTURE_BINDING', target);
    if (source.sampleCount > 1) throw new TypeError('"source" is multisampled. Resolve it first.');
    const recorder = new Recorder(this.renderer.context);
    this.blender.toneMap(recorder.encoder, source, target);
    recorder.submit();
  }

  /** Frees its textures and buffers, and leaves the device alone. */
  destroy(): void {
    this.isDestroyed = true;
    this.renderer.destroy();
  }
}
