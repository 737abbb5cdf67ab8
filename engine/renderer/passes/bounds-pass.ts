import type { Context } from '../gpu/context';
import type { Kernel } from '../gpu/kernel';
import type { Recorder } from '../gpu/recorder';
import { Sized } from '../gpu/sized';
import type { SceneModel } from '../scene-model';

/** `BOUNDS_SIDE` and `BOUNDS_LEVELS` in the sampling shader match these. */
const side = 64;
const levels = 32;

/** Keeps, for each storm, a grid of distances to where its cloud can be. */
export class BoundsPass {
  static async create(context: Context): Promise<BoundsPass> {
    return new BoundsPass(context, await context.kernels('bounds', ['occupy', 'spread']));
  }

  private readonly grids;
  private bakedKeys: string[] = [];

  private constructor(
    private readonly context: Context,
    private readonly kernels: Record<'occupy' | 'spread', Kernel>,
  ) {
    const { memory } = context;
    this.grids = new Sized(memory, (slots: number) => ({
      bounds: memory.image('bounds', 'rg32float', [side, side, levels * slots], { kind: '3d' }),
      scratch: memory.image('bounds scratch', 'rg32float', [side, side, levels * slots], { kind: '3d' }),
    }));
  }

  encode(recorder: Recorder, { storms, slots }: SceneModel): void {
    const { memory, shared, work } = this.context;
    if (this.grids.fit(slots)) this.bakedKeys = [];
    const { bounds, scratch } = this.grids.current;
    shared.bounds = bounds;

    storms.forEach(({ envelopeKey }, index) => {
      if (this.bakedKeys[index] === envelopeKey) return;
      const storm_index = memory.index(index);
      recorder.dispatch('bounds', this.kernels.occupy, [side, side], { storm_index, distances_out: scratch });
      for (const axis of [0, 1, 2]) {
        const [distances, distances_out] = axis === 1 ? [bounds, scratch] : [scratch, bounds];
        const own = { storm_index, axis: memory.index(axis), distances, distances_out };
        recorder.dispatch('bounds', this.kernels.spread, [side, side, levels], own);
      }
      this.bakedKeys[index] = envelopeKey;
      work.boundsBakes++;
    });
  }
}
