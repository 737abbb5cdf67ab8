import type { EntryPoint, ShaderLibrary, StructLayout } from '../../../shaders/library';
import type { Frame } from '../frame';
import { Kernel, type Bindings } from './kernel';
import { LazyKernel } from './lazy-kernel';
import { Memory } from './memory';
import { withPlainClamps } from './plain-clamps';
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
  chunkUploads: number;
  frames: number;
}

/** Whether a frame runs a kernel, could come to through an edit or the passing of time, or has no use for it. */
export type Need = 'now' | 'later' | 'never';

/** For a kernel that any scene may come to use. */
export function nowIf(isUsed: boolean): Need {
  return isUsed ? 'now' : 'later';
}

interface Module {
  module: GPUShaderModule;
  /** What the compiler has against it. */
  error: Promise<GPUError | null>;
}

interface Recipe extends Pick<Module, 'error'> {
  descriptor: GPUComputePipelineDescriptor;
  entryPoint: EntryPoint;
}

type Constants = Record<string, number>;

/** What every pass is built from. */
export class Context {
  readonly memory: Memory;
  /** SwiftShader does, so the time of a kernel there follows its size, and not the path that a pixel takes. */
  readonly runsEveryBranch: boolean;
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
    chunkUploads: 0,
    frames: 0,
  };
  private readonly compiles: Promise<Kernel>[] = [];
  private readonly modules = new Map<string, Module>();
  private readonly needs = new Map<LazyKernel, (frame: Frame) => Need>();

  constructor(
    readonly device: GPUDevice,
    readonly shaders: ShaderLibrary,
  ) {
    this.memory = new Memory(device);
    this.runsEveryBranch = device.adapterInfo?.architecture === 'swiftshader';
  }

  /** Compiles several entry points of one pass at once. */
  async kernels<Name extends string>(pass: string, names: Name[]): Promise<Record<Name, Kernel>> {
    const entries = names.map(async (name) => [name, await this.kernel(pass, name)] as const);
    return Object.fromEntries(await Promise.all(entries)) as Record<Name, Kernel>;
  }

  structBuffer(struct: string, usage: GPUBufferUsageFlags = GPUBufferUsage.UNIFORM): StructBuffer {
    return this.bufferFor(struct, this.layoutOf(struct), usage);
  }

  /** Puts structs into group 0 under these names. They share a buffer, since each write to one costs a GPU a wait. */
  sharedUniforms(structs: Record<string, string>): StructBuffer {
    const alignment = this.device.limits.minUniformBufferOffsetAlignment;
    let size = 0;
    const members = Object.entries(structs).map(([name, struct]) => {
      const member = { offset: size, layout: this.layoutOf(struct) };
      size += Math.ceil(member.layout.size / alignment) * alignment;
      return [name, member] as const;
    });
    const whole = this.bufferFor(
      'uniforms',
      { kind: 'struct', size, members: Object.fromEntries(members) },
      GPUBufferUsage.UNIFORM,
    );
    for (const [name, { offset, layout }] of members)
      this.shared[name] = { buffer: whole.buffer, offset, size: layout.size };
    return whole;
  }

  /** Rejects with the compiler's message. */
  kernel(pass: string, name: string, constants: Constants = {}): Promise<Kernel> {
    const kernel = this.compile(pass, name, constants);
    this.compiles.push(kernel);
    return kernel;
  }

  /** A kernel that not every frame runs. Without `need`, whoever uses it prepares it. */
  lazyKernel(pass: string, name: string, need?: (frame: Frame) => Need, constants: Constants = {}): LazyKernel {
    const kernel = new LazyKernel({
      soon: () => this.kernel(pass, name, constants),
      now: () => {
        const { descriptor, entryPoint } = this.describe(pass, name, constants);
        return new Kernel(this.device, this.device.createComputePipeline(descriptor), entryPoint);
      },
    });
    if (need) this.needs.set(kernel, need);
    return kernel;
  }

  /** The lazy kernels that are still to be compiled, and for which this frame has this need. */
  lacking(frame: Frame, need: Need): LazyKernel[] {
    return [...this.needs].flatMap(([kernel, needOf]) => (!kernel.isReady && needOf(frame) === need ? kernel : []));
  }

  async prepare(frame: Frame, need: Need): Promise<void> {
    await Promise.all(this.lacking(frame, need).map((kernel) => kernel.prepare()));
  }

  /** Waits for every compile, whatever its outcome. Dawn crashes if the process ends during one. */
  async settle(): Promise<void> {
    await Promise.allSettled(this.compiles);
  }

  private layoutOf(struct: string): StructLayout {
    const layout = this.shaders.structs[struct];
    if (!layout) throw new Error(`No shader binds a struct named ${struct}.`);
    return layout;
  }

  private bufferFor(label: string, layout: StructLayout, usage: GPUBufferUsageFlags): StructBuffer {
    const buffer = this.memory.buffer(label, layout.size, usage | GPUBufferUsage.COPY_DST);
    return new StructBuffer(this.device.queue, buffer, layout);
  }

  private async compile(pass: string, name: string, constants: Constants): Promise<Kernel> {
    const { descriptor, entryPoint, error } = this.describe(pass, name, constants);
    // The pipeline's own error would say only that its module is invalid.
    const pipeline = await this.device.createComputePipelineAsync(descriptor).catch(async (cause: unknown) => {
      const message = (await error)?.message;
      throw message ? new Error(message, { cause }) : cause;
    });
    return new Kernel(this.device, pipeline, entryPoint);
  }

  private describe(pass: string, name: string, constants: Constants): Recipe {
    const source = this.shaders.passes[pass];
    const entryPoint = source?.entryPoints[name];
    if (!source || !entryPoint) throw new Error(`The ${pass} shader has no entry point named ${name}.`);
    const { module, error } = this.modules.get(pass) ?? this.createModule(pass, source.code);
    this.work.compiles++;
    const compute = { module, entryPoint: name, constants };
    return { descriptor: { label: `${pass}.${name}`, layout: 'auto', compute }, entryPoint, error };
  }

  private createModule(pass: string, code: string): Module {
    this.device.pushErrorScope('validation');
    const module = this.device.createShaderModule({
      label: pass,
      code: this.runsEveryBranch ? withPlainClamps(code) : code,
    });
    const made = { module, error: this.device.popErrorScope().catch(() => null) };
    this.modules.set(pass, made);
    return made;
  }
}
