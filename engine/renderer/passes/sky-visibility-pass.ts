import { radians } from '../../runtime/math';
import type { Frame } from '../frame';
import type { Context } from '../gpu/context';
import type { Kernel } from '../gpu/kernel';
import type { Image, Size } from '../gpu/memory';
import type { Recorder } from '../gpu/recorder';
import { Sized } from '../gpu/sized';
import { Upkeep } from './upkeep';

const side = 48;
/** `VISIBILITY_LEVELS` in the shadow shader matches it. */
const levels = 32;
const size: Size = [side, side, levels];

/** Keeps, for each storm, a grid of how much sky and ground its envelope leaves open. */
export class SkyVisibilityPass {
  static async create(context: Context): Promise<SkyVisibilityPass> {
    return new SkyVisibilityPass(context, await context.kernels('sky_visibility', ['fill', 'gather']));
  }

  private readonly grids;
  private readonly solid: Image;
  private readonly upkeep = new Upkeep(levels, levels);

  private constructor(
    private readonly context: Context,
    private readonly kernels: Record<'fill' | 'gather', Kernel>,
  ) {
    const { memory } = context;
    this.solid = memory.image('envelope', 'rgba8unorm', size, { kind: '3d' });
    this.grids = new Sized(memory, (slots: number) => ({
      sky_visibility: memory.image('sky visibility', 'rgba16float', [side, side, levels * slots], { kind: '3d' }),
    }));
  }

  forget(): void {
    this.upkeep.forget();
  }

  /** The envelope may change by `staleDegrees`, as frames measure it, between two refreshes of a level. */
  encode(recorder: Recorder, { model, isLit, storms }: Frame, staleDegrees: number): void {
    const { memory, shared } = this.context;
    if (this.grids.fit(model.slots)) this.forget();
    const { sky_visibility } = this.grids.current;
    shared.sky_visibility = sky_visibility;

    storms.forEach(({ model: { visibilityKey }, isShown, reshaped }, index) => {
      if (!isShown || !isLit) return this.upkeep.forget(index);
      const runs = this.upkeep.due(index, visibilityKey, reshaped && reshaped / radians(staleDegrees));
      const storm_index = memory.index(index);
      if (runs.length > 0) {
        recorder.dispatch('sky visibility', this.kernels.fill, size, { storm_index, solid_out: this.solid });
      }
      for (const { first, count } of runs) {
        const own = { storm_index, first_level: memory.index(first), solid: this.solid, volume_out: sky_visibility };
        recorder.dispatch('sky visibility', this.kernels.gather, [side, side, count], own);
      }
    });
  }
}
