import type { Context } from '../gpu/context';
import type { Kernel } from '../gpu/kernel';
import type { Image, Size } from '../gpu/memory';
import type { Recorder } from '../gpu/recorder';
import { Sized } from '../gpu/sized';
import type { SceneModel } from '../scene-model';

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
  private bakedKeys: string[] = [];

  private constructor(
    private readonly context: Context,
    private readonly kernels: Record<'fill' | 'gather', Kernel>,
  ) {
    const { memory } = context;
    this.solid = memory.image('envelope', 'rgba16float', size, { kind: '3d' });
    this.grids = new Sized(memory, (slots: number) => ({
      sky_visibility: memory.image('sky visibility', 'rgba16float', [side, side, levels * slots], { kind: '3d' }),
    }));
  }

  encode(recorder: Recorder, { storms, slots }: SceneModel): void {
    const { memory, shared } = this.context;
    if (this.grids.fit(slots)) this.bakedKeys = [];
    const { sky_visibility } = this.grids.current;
    shared.sky_visibility = sky_visibility;

    storms.forEach(({ visibilityKey }, index) => {
      if (this.bakedKeys[index] === visibilityKey) return;
      const storm_index = memory.index(index);
      recorder.dispatch('sky visibility', this.kernels.fill, size, { storm_index, volume_out: this.solid });
      recorder.dispatch('sky visibility', this.kernels.gather, size, {
        storm_index,
        solid: this.solid,
        volume_out: sky_visibility,
      });
      this.bakedKeys[index] = visibilityKey;
    });
  }
}
