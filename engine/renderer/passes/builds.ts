import type { Frame } from '../frame';
import type { Context, Need } from '../gpu/context';
import type { Kernel } from '../gpu/kernel';
import type { LazyKernel } from '../gpu/lazy-kernel';
import { qualities, type Quality } from '../quality';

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
  private readonly kernels;

  /** `need` is for the entry point as a whole. Of its builds, only the one that serves a frame is needed now. */
  constructor(
    context: Context,
    pass: string,
    entryPoint: string,
    private readonly special: BuildName[],
    need: (frame: Frame) => Need = () => 'now',
    common: Record<string, number> = {},
  ) {
    const kernelOf = (build: BuildName): LazyKernel => {
      const needOf = (frame: Frame): Need => {
        const serves = (storms: number): boolean =>
          this.serving(buildFor(qualities[frame.request.quality], storms)) === build;
        if (serves(frame.storms.length)) return need(frame);
        return need(frame) !== 'never' && [1, 2].some(serves) ? 'later' : 'never';
      };
      return context.lazyKernel(pass, entryPoint, needOf, { ...common, ...constants[build] });
    };
    this.kernels = new Map([...special, 'manyStorms' as const].map((build) => [build, kernelOf(build)]));
  }

  isOnItsWay(build: BuildName): boolean {
    return this.kernels.get(this.serving(build))?.isOnItsWay ?? false;
  }

  get(build: BuildName): Kernel {
    return (this.kernels.get(this.serving(build)) as LazyKernel).get();
  }

  private serving(build: BuildName): BuildName {
    return this.special.includes(build) ? build : 'manyStorms';
  }
}
