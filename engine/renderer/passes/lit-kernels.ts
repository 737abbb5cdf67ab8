import type { Context } from '../gpu/context';
import type { Kernel } from '../gpu/kernel';
import type { Quality } from '../quality';

/** An entry point in its two builds, which read the light volume or march to the sun. Each is compiled on demand. */
export class LitKernels {
  private readonly compiling = new Map<boolean, Promise<void>>();
  private readonly ready = new Map<boolean, Kernel>();

  constructor(
    private readonly context: Context,
    private readonly pass: string,
    private readonly entryPoint: string,
  ) {}

  prepare(quality: Quality): Promise<void> {
    const isDirect = !quality.lightVolume;
    const compiling = this.compiling.get(isDirect) ?? this.compile(isDirect);
    this.compiling.set(isDirect, compiling);
    return compiling;
  }

  for(quality: Quality): Kernel {
    const kernel = this.ready.get(!quality.lightVolume);
    if (!kernel) throw new Error('Await prepare() for this quality before drawing with it.');
    return kernel;
  }

  private async compile(isDirect: boolean): Promise<void> {
    this.ready.set(isDirect, await this.context.kernel(this.pass, this.entryPoint, { DIRECT_LIGHT: Number(isDirect) }));
  }
}
