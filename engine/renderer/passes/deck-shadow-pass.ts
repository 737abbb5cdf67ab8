import type { Vec2 } from '../../../schemas/field';
import { radians } from '../../runtime/math';
import type { Frame } from '../frame';
import type { Context } from '../gpu/context';
import type { Kernel } from '../gpu/kernel';
import type { Recorder } from '../gpu/recorder';
import { Sized } from '../gpu/sized';
import type { Struct } from '../gpu/struct-buffer';
import type { Change } from '../accumulation';
import type { DeckShadowQuality } from '../quality';
import { placeInDeck, slabOf } from '../weather-uniforms';
import { Upkeep } from './upkeep';

/** What a cascade was last refreshed for. */
interface Cascade {
  /** In the drifting deck. */
  center: Vec2;
  slant: Vec2;
  stretch: number;
  slab: Vec2;
}

const levels = 3;
/** Columns slant no further than the light does at this sine of its elevation. */
const lowestSine = 0.07;

/** Keeps the deck's shadow in nested squares around the camera. While things move, a frame refreshes one of them. */
export class DeckShadowPass {
  static async create(context: Context): Promise<DeckShadowPass> {
    return new DeckShadowPass(context, await context.kernel('deck_shadow', 'bake'));
  }

  private readonly shadow;
  private readonly upkeep = new Upkeep(levels, 1);
  private readonly cascades: Cascade[] = [];
  private due: number[] = [];

  private constructor(
    private readonly context: Context,
    private readonly bake: Kernel,
  ) {
    const { memory } = context;
    this.shadow = new Sized(memory, (side: number) => ({
      deck_shadow: memory.image('deck shadow', 'rgba16float', [side, side, levels], { kind: '2d-array' }),
    }));
  }

  /** Decides what `encode` will refresh, and returns the shader's cascades as they will then be. */
  plan(frame: Frame, change: Change, { side, ranges }: DeckShadowQuality): Struct[] {
    const { surroundings } = frame;
    if (this.shadow.fit(side) || change === 'cut' || !surroundings.hasDeck) this.upkeep.forget();
    Object.assign(this.context.shared, this.shadow.current);
    const staleness = Math.max(change === 'motion' ? 1 / levels : 0, surroundings.keyTurned / radians(1));
    this.due = this.upkeep.due(0, '', staleness).map(({ first }) => first);
    if (!surroundings.hasDeck) this.upkeep.forget();

    const place = placeInDeck(frame);
    const [x, y, z] = surroundings.lights.key.direction;
    const stretch = 1 / Math.max(z, lowestSine);
    const slab = slabOf(surroundings);
    for (const level of this.due) {
      const range = ranges[level] ?? 0;
      // Halfway to the column that shades the ground at the camera, on whole texels so that the shadows do not crawl.
      const lead = Math.min(0.5 * slab[0] * stretch, 0.2 * range);
      const snapped = (metres: number): number => (Math.round((metres * side) / range) * range) / side;
      const center: Vec2 = [snapped(place[0] + lead * x), snapped(place[1] + lead * y)];
      this.cascades[level] = { center, slant: [x * stretch, y * stretch], stretch, slab };
    }
    if (!surroundings.hasDeck) this.due = [];
    return this.cascades.map(({ center, slab: [bottom, top], ...rest }, level) => ({
      ...rest,
      bottom,
      top,
      offset: [place[0] - center[0], place[1] - center[1]],
      per_side: 1 / (ranges[level] ?? 1),
    }));
  }

  encode(recorder: Recorder): void {
    const { deck_shadow } = this.shadow.current;
    for (const level of this.due) {
      const own = { level: this.context.memory.index(level), shadow_out: deck_shadow };
      recorder.dispatch('deck shadow', this.bake, [deck_shadow.texture.width, deck_shadow.texture.height], own);
    }
  }
}
