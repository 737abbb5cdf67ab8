import type { ShaderLibrary } from '../../../shaders/library';
import { Kernel, type Bindings } from './kernel';
import { Memory } from './memory';
import { StructBuffer } from './struct-buffer';

/** How often each costly thing has been done. */
export interface Work {
  compiles: number;
  noiseBakes: number;
  shapeBakes: number;
  boundsBakes: number;
  profileUploads: number;
  flowTexels: number;
  /** Rows of the light volume refreshed, in whole volumes. */
  lightVolumes: number;
  skyBakes: number;
  frames: number;
}

/** What every pass is built from. */
export class Context {
  readonly memory: Memory;
  /** Group 0. A pass puts here what it makes for the others. */
  readonly shared: Bindings = {};
  readonly work: Work = {
    compiles: 0,
    noiseBakes: 0,
    shapeBakes: 0,
    boundsBakes: 0,
    profileUploads: 0,
    flowTexels: 0,
    lightVolumes: 0,
    skyBakes: 0,
    frames: 0,
  };
  private readonly compiles: Promise<Kernel>[] = [];
  private readonly modules = new Map<string, Promise<GPUShaderModule>>();

  constructor(
    readonly device: GPUDevice,
    private readonly shaders: ShaderLibrary,
  ) {
    this.memory = new Memory(device);
  }

  /** Compiles several entry points of one pass at once. */
  async kernels<Name extends string>(pass: string, names: Name[]): Promise<Record<Name, Kernel>> {
    const entries = names.map(async (name) => [name, await this.kernel(pass, name)] as const);
    return Object.fromEntries(await Promise.all(entries)) as Record<Name, Kernel>;
  }

  structBuffer(struct: string, usage = GPUBufferUsage.UNIFORM): StructBuffer {
    const layout = this.shaders.structs[struct];
    if (!layout) throw new Error(`No shader binds a struct named ${struct}.`);
    const buffer = this.memory.buffer(struct, layout.size, usage | GPUBufferUsage.COPY_DST);
    return new StructBuffer(this.device.queue, buffer, layout);
  }

  /** Rejects with the compiler's message. */
  kernel(pass: string, name: string, constants: Record<string, number> = {}): Promise<Kernel> {
    const kernel = this.compile(pass, name, constants);
    this.compiles.push(kernel);
    return kernel;
  }

  /** Waits for every compile, whatever its outcome. Dawn crashes if the process ends during one. */
  async settle(): Promise<void> {
    await Promise.allSettled(this.compiles);
  }

  private async compile(pass: string, name: string, constants: Record<string, number>): Promise<Kernel> {
    const source = this.shaders.passes[pass];
    const entryPoint = source?.entryPoints[name];
    if (!source || !entryPoint) throw new Error(`The ${pass} shader has no entry point named ${name}.`);
    const module = this.modules.get(pass) ?? this.compileModule(pass, source.code);
    this.modules.set(pass, module);
    this.work.compiles++;
    const pipeline = await this.device.createComputePipelineAsync({
      label: `${pass}.${name}`,
      layout: 'auto',
      compute: { module: await module, entryPoint: name, constants },
    });
    return new Kernel(this.device, pipeline, entryPoint);
  }

  private async compileModule(label: string, code: string): Promise<GPUShaderModule> {
    this.device.pushErrorScope('validation');
    const module = this.device.createShaderModule({ label, code });
    const error = await this.device.popErrorScope();
    if (error) throw new Error(error.message);
    return module;
  }
}
