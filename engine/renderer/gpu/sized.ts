import type { Image, Memory } from './memory';

/** Resources that are made again when the dimensions that they depend on change. */
export class Sized<Dimensions extends number[], Resources extends Record<string, Image | GPUBuffer>> {
  private made?: { dimensions: Dimensions; resources: Resources };

  constructor(
    private readonly memory: Memory,
    private readonly make: (...dimensions: Dimensions) => Resources,
  ) {}

  get current(): Resources {
    if (!this.made) throw new Error('Nothing has been drawn yet.');
    return this.made.resources;
  }

  /** Returns whether the resources are new, and so empty. */
  fit(...dimensions: Dimensions): boolean {
    if (this.made?.dimensions.every((value, index) => value === dimensions[index])) return false;
    if (this.made) this.memory.free(...Object.values(this.made.resources));
    this.made = { dimensions, resources: this.make(...dimensions) };
    return true;
  }
}
