import type { Kernel } from './kernel';

export interface Compiler {
  /** Off this thread. Rejects with the compiler's message. */
  soon(): Promise<Kernel>;
  /** The GPU's queue waits for it. */
  now(): Kernel;
}

/** An entry point that is compiled only when it is asked for. */
export class LazyKernel {
  private kernel?: Kernel;
  private compiling?: Promise<void>;

  constructor(private readonly compiler: Compiler) {}

  get isReady(): boolean {
    return this.kernel !== undefined;
  }

  get isOnItsWay(): boolean {
    return !this.kernel && this.compiling !== undefined;
  }

  async prepare(): Promise<void> {
    if (this.kernel) return;
    await (this.compiling ??= this.compiler.soon().then((kernel) => void (this.kernel ??= kernel)));
  }

  /** If it has not been prepared, the frame that uses it is late, and still right. */
  get(): Kernel {
    return (this.kernel ??= this.compiler.now());
  }
}
