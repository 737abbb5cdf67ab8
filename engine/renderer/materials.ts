import { stoppedLoop, type Material, type MaterialFault } from '../../schemas/material/material';
import { Recent } from '../../schemas/recent';
import type { Scene } from '../../schemas/scene';
import { withClouds } from '../runtime/timeline';
import { frameAfter } from './frame';
import type { FrameRequest } from './frame-request';
import { nowIf, type Context } from './gpu/context';
import { readBuffer } from './gpu/readback';
import { MaterialError } from './material-error';
import { CompiledMaterial, MaterialKernels } from './material-kernels';

/** Enough for an undo, or a look at another scene, to need no compile. */
const materialsKept = 4;

/** Compiles the materials of scenes. Until a scene's own is ready, and if it fails, the last one drawn stands in. */
export class Materials {
  /** Called each time that the compiler has answered for a material that `drawable` was asked for. */
  onCompiled?: () => void;
  private readonly builtIn: MaterialKernels;
  private readonly compiled = new Recent<CompiledMaterial>(materialsKept);
  private drawn: { material?: Material; kernels: MaterialKernels };
  private standIn?: { asked: Scene; material?: Material; scene: Scene };
  private wanted?: FrameRequest;
  private isCompiling = false;

  constructor(private readonly context: Context) {
    this.builtIn = new MaterialKernels(context, ({ request, surroundings }) =>
      nowIf(surroundings.hasDeck && !request.scene.clouds.material),
    );
    this.drawn = { kernels: this.builtIn };
  }

  /** Those of the latest `drawable` request. */
  get kernels(): MaterialKernels {
    return this.drawn.kernels;
  }

  /** Undefined until the compiler has answered. Empty if the material can be drawn. */
  faultsOf({ code }: Material): MaterialFault[] | undefined {
    return this.compiled.get(code)?.faults;
  }

  /** Rejects with a `MaterialError` if a frame that was submitted since the last call has had to stop a loop. */
  async checkLoops(): Promise<void> {
    const { material, kernels } = this.drawn;
    if (!material) return;
    const { device } = this.context;
    const reading = readBuffer(device, kernels.stoppedLoop);
    device.queue.writeBuffer(kernels.stoppedLoop, 0, new Uint32Array(1));
    const [loop] = new Uint32Array(await reading);
    if (loop) throw new MaterialError(material, [stoppedLoop(material, loop)]);
  }

  /** Rejects with a `MaterialError` if the compiler refuses the request's material. */
  async prepare(request: FrameRequest): Promise<void> {
    const material = materialOf(request.scene);
    if (!material) return;
    const { code } = material;
    const compiled = this.compiled.get(code) ?? this.compiled.set(code, new CompiledMaterial(this.context, material));
    await compiled.prepare(frameAfter(undefined, request));
    if (compiled.faults?.length) throw new MaterialError(material, compiled.faults);
  }

  /** The request, or the same with the stand-in for its material, which is then compiled in the background. */
  drawable(request: FrameRequest): FrameRequest {
    const material = materialOf(request.scene);
    const compiled = material && this.compiled.get(material.code);
    this.wanted = material && !compiled?.faults ? request : undefined;
    if (!material || compiled?.faults?.length === 0) {
      this.drawn = { material, kernels: compiled?.kernels ?? this.builtIn };
      return request;
    }
    void this.catchUp();
    return { ...request, scene: this.withStandIn(request.scene) };
  }

  /** The same object each time, since the renderer looks into a scene whenever it is handed another. */
  private withStandIn(asked: Scene): Scene {
    const { material } = this.drawn;
    if (this.standIn?.asked !== asked || this.standIn.material !== material)
      this.standIn = { asked, material, scene: withClouds(asked, { ...asked.clouds, material }) };
    return this.standIn.scene;
  }

  /** One at a time and only the latest, so that typing does not pile up compiles. */
  private async catchUp(): Promise<void> {
    if (this.isCompiling) return;
    this.isCompiling = true;
    for (let request = this.wanted; request; request = this.wanted) {
      this.wanted = undefined;
      // `faultsOf` tells of a refusal.
      await this.prepare(request).catch(() => undefined);
      this.onCompiled?.();
    }
    this.isCompiling = false;
  }
}

function materialOf({ clouds }: Scene): Material | undefined {
  return clouds.mode === 'none' ? undefined : clouds.material;
}
