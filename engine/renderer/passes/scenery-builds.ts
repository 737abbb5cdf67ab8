import { mayShowFarms } from '../farm-uniforms';
import type { Frame } from '../frame';
import type { Context, Need } from '../gpu/context';
import type { Kernel } from '../gpu/kernel';
import type { LazyKernel } from '../gpu/lazy-kernel';
import { hasSurfaces } from './terrain-pass';

/** The composite's overridable constants. Each build can draw all that those before it can, and is slower. */
const builds = [{ ONE_STORM: 1, PLAIN_LAND: 1, NO_FARMS: 1 }, { ONE_STORM: 1, PLAIN_LAND: 1 }, {}] as const;

function leastBuild(frame: Frame, hasFarms: boolean): number {
  const isPlain = frame.storms.length <= 1 && frame.flashes.length === 0 && !hasSurfaces(frame);
  return isPlain ? Number(hasFarms) : 2;
}

/** An entry point of the composite, without the code that a frame has no use for. Even unused, that costs registers. */
export class SceneryBuilds {
  private readonly kernels: LazyKernel[];

  constructor(context: Context, pass: string, entryPoint: string, isUsed: (frame: Frame) => boolean) {
    this.kernels = builds.map((constants, build) => {
      const need = (frame: Frame): Need => {
        if (!isUsed(frame)) return 'never';
        return build === leastBuild(frame, mayShowFarms(frame.request)) ? 'now' : 'later';
      };
      return context.lazyKernel(pass, entryPoint, need, constants);
    });
  }

  /** The least build that can draw the frame, or a fuller one until that is ready. */
  get(frame: Frame, hasFarms = mayShowFarms(frame.request)): Kernel {
    const able = this.kernels.slice(leastBuild(frame, hasFarms));
    return (able.find(({ isReady }) => isReady) ?? (able[0] as LazyKernel)).get();
  }
}
