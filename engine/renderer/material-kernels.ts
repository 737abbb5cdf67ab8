import type { MaterialFault, Material } from '../../schemas/material/material';
import { messageOf } from '../../schemas/wording';
import type { PassSource } from '../../shaders/library';
import type { Frame } from './frame';
import { Context, type Need } from './gpu/context';
import { Builds } from './passes/builds';

/** The kernels that a material is compiled into. No other has it. */
export class MaterialKernels {
  readonly march;
  readonly shadow;
  /** Both write here the number of a loop that they have stopped. It is 0 until then. */
  readonly stoppedLoop: GPUBuffer;

  constructor(context: Context, need: (frame: Frame) => Need) {
    this.march = new Builds(context, 'deck', 'march', ['oneStorm', 'directLight'], need);
    this.shadow = context.lazyKernel('deck_shadow', 'bake', need);
    const { STORAGE, COPY_SRC, COPY_DST } = GPUBufferUsage;
    this.stoppedLoop = context.memory.buffer('stopped loop', 4, STORAGE | COPY_SRC | COPY_DST);
  }
}

/** The user's code comes first, so that the compiler's offsets are its own. Our twins of its socket are set aside. */
function linkedWith({ code }: Material, pass: PassSource): PassSource {
  return {
    ...pass,
    code: `${code}\n${pass.code.replaceAll(/\b(fn cloud_material|const USER_MATERIAL)\b/g, '$1_unused')}`,
  };
}

/** A user's material on a device. It has a context of its own, so that its modules go when it does. */
export class CompiledMaterial {
  readonly kernels: MaterialKernels;
  /** Undefined until the compiler has answered. Empty if it can be drawn. */
  faults?: MaterialFault[];
  private readonly context: Context;
  private readonly code: string;

  constructor({ device, shaders }: Context, material: Material) {
    const [deck, deck_shadow] = [shaders.passes.deck, shaders.passes.deck_shadow].map((pass) =>
      linkedWith(material, pass as PassSource),
    ) as [PassSource, PassSource];
    this.code = deck.code;
    this.context = new Context(device, { ...shaders, passes: { deck, deck_shadow } });
    this.kernels = new MaterialKernels(this.context, () => 'now');
  }

  /** For this frame's quality. It never rejects. */
  async prepare(frame: Frame): Promise<void> {
    if (this.faults?.length) return;
    try {
      await this.context.prepare(frame, 'now');
      this.faults ??= [];
    } catch (error) {
      await this.context.settle();
      this.faults = await this.messagesFor(error);
    }
  }

  /** A driver's own refusal has no place in the code. */
  private async messagesFor(error: unknown): Promise<MaterialFault[]> {
    const { device } = this.context;
    device.pushErrorScope('validation');
    const module = device.createShaderModule({ code: this.code });
    await device.popErrorScope().catch(() => null);
    const { messages } = await module.getCompilationInfo();
    const errors = messages.filter(({ type }) => type === 'error');
    if (errors.length === 0) return [{ message: messageOf(error), offset: 0, length: 0 }];
    return errors.map(({ message, offset, length }) => ({ message, offset, length }));
  }
}
