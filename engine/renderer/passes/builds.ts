import type { Context } from '../gpu/context';
import type { Kernel } from '../gpu/kernel';
import type { Quality } from '../quality';

/** The shaders' overridable constants in each build. */
const constants = {
  oneStorm: { ONE_STORM: 1 },
  manyStorms: {},
  directLight: { DIRECT_LIGHT: 1 },
};

export type BuildName = keyof typeof constants;

export function buildFor({ lightVolume }: Quality, storms: number): BuildName {
  if (!lightVolume) return 'directLight';
  return storms > 1 ? 'manyStorms' : 'oneStorm';
}

/** An entry point in its builds. One that it does not have of its own is served by `manyStorms`, the general one. */
export class Builds {
  private readonly compiling = new Map<BuildName, Promise<void>>();
  private readonly ready = new Map<BuildName, Kernel>();

  constructor(
    private readonly context: Context,
    private readonly pass: string,
    private readonly entryPoint: string,
    private readonly special: BuildName[],
  ) {}

  /** Compiles what a quality needs for any number of storms, so that no edit of an asset waits for a compile. */
  async prepare(quality: Quality): Promise<void> {
    await Promise.all([1, 2].map((storms) => this.compile(this.serving(buildFor(quality, storms)))));
  }

  get(build: BuildName): Kernel {
    const kernel = this.ready.get(this.serving(build));
    if (!kernel) throw new Error('Await prepare() for this quality before drawing with it.');
    return kernel;
  }

  private serving(build: BuildName): BuildName {
    return this.special.includes(build) ? build : 'manyStorms';
  }

  private compile(build: BuildName): Promise<void> {
    const compiling =
      this.compiling.get(build) ??
      this.context
        .kernel(this.pass, this.entryPoint, constants[build])
        .then((kernel) => void this.ready.set(build, kernel));
    this.compiling.set(build, compiling);
    return compiling;
  }
}
