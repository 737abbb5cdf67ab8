import type { Vec2 } from '../../../schemas/field';
import { deckBand } from '../../runtime/deck-band';
import { radians } from '../../runtime/math';
import type { Frame } from '../frame';
import type { Context } from '../gpu/context';
import type { Recorder } from '../gpu/recorder';
import { Sized } from '../gpu/sized';
import type { Struct } from '../gpu/struct-buffer';
import type { Change } from '../accumulation';
import type { Materials } from '../materials';
import type { DeckShadowQuality } from '../quality';
import { placeInDeck } from '../weather-uniforms';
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
/** The shadow drifts with the deck, and lasts until the camera has crossed this share of it or the clouds age. */
const staleShare = 0.03;
const leapShare = 0.3;
/** A user's material may change at any pace. */
const staleSeconds = { builtIn: 1, user: 0.1 };

/** The altitudes over which the cascades tell depths apart. A deck needs them close, so towers count as lower. */
function shadedBand({ request, surroundings: { conditions, hasDeck, field } }: Frame): Vec2 {
  const deck = deckBand(request.scene, conditions);
  if (!field.band) return deck;
  if (!hasDeck) return field.band;
  return [Math.min(deck[0], field.band[0]), Math.max(deck[1], Math.min(field.band[1], field.band[0] + 1500))];
}

/** Keeps the deck's shadow in nested squares around the camera. They are refreshed in turn. */
export class DeckShadowPass {
  private readonly shadow;
  private readonly upkeep = new Upkeep(levels, 1);
  private readonly cascades: Cascade[] = [];
  /** The cascades that this frame refreshes. */
  due: number[] = [];
  private hasDeck = false;
  private last?: { place: Vec2; time: number };

  constructor(
    private readonly context: Context,
    private readonly materials: Materials,
  ) {
    const { memory } = context;
    this.shadow = new Sized(memory, (side: number) => ({
      deck_shadow: memory.image('deck shadow', 'rgba16float', [side, side, levels], { kind: '2d-array' }),
    }));
  }

  /** Decides what `encode` will refresh, and returns the shader's cascades as they will then be. */
  plan(frame: Frame, change: Change, { side, ranges }: DeckShadowQuality): Struct[] {
    const { surroundings } = frame;
    const isSame = surroundings.hasCloudscape && surroundings.hasDeck === this.hasDeck;
    if (this.shadow.fit(side) || change === 'cut' || !isSame) this.upkeep.forget();
    Object.assign(this.context.shared, this.shadow.current);
    this.hasDeck = surroundings.hasDeck;
    const place = placeInDeck(frame);
    const staleness = change === 'motion' ? this.stalenessOf(frame, place, ranges[0]) : 0;
    this.last = { place, time: frame.request.time };
    this.due = this.upkeep.due(0, '', staleness, staleness === 0).map(({ first }) => first);
    if (!surroundings.hasCloudscape) this.upkeep.forget();

    const [x, y, z] = surroundings.lights.key.direction;
    const stretch = 1 / Math.max(z, lowestSine);
    const slab = shadedBand(frame);
    for (const level of this.due) {
      const range = ranges[level] ?? 0;
      // Halfway to the column that shades the ground at the camera, on whole texels so that the shadows do not crawl.
      const lead = Math.min(0.5 * slab[0] * stretch, 0.2 * range);
      const snapped = (metres: number): number => (Math.round((metres * side) / range) * range) / side;
      const center: Vec2 = [snapped(place[0] + lead * x), snapped(place[1] + lead * y)];
      this.cascades[level] = { center, slant: [x * stretch, y * stretch], stretch, slab };
    }
    if (!surroundings.hasCloudscape) this.due = [];
    return this.cascades.map(({ center, slab, slant, stretch }, level) => ({
      slant,
      stretch,
      bottom: slab[0],
      top: slab[1],
      offset: [place[0] - center[0], place[1] - center[1]],
      per_side: 1 / (ranges[level] ?? 1),
    }));
  }

  private stalenessOf({ request, surroundings, storms }: Frame, place: Vec2, range: number): number {
    const { place: before = place, time = request.time } = this.last ?? {};
    const moved = Math.hypot(place[0] - before[0], place[1] - before[1]) / range;
    return Math.max(
      // One cascade a frame keeps up with all but a leap, since the next stands in for one that is left behind.
      Math.min(moved / staleShare, Math.max(1 / levels, moved / leapShare)),
      Math.abs(request.time - time) / staleSeconds[request.scene.clouds.material ? 'user' : 'builtIn'],
      surroundings.keyTurned / radians(0.2),
      // A forming storm clears the deck around it.
      surroundings.hasWeatherChanged || storms.some(({ reshaped }) => reshaped > 0) ? 1 / levels : 0,
    );
  }

  encode(recorder: Recorder): void {
    const { deck_shadow } = this.shadow.current;
    const { shadow, stoppedLoop } = this.materials.kernels;
    for (const level of this.hasDeck ? this.due : []) {
      const own = { level: this.context.memory.index(level), shadow_out: deck_shadow, stopped_loop: stoppedLoop };
      recorder.dispatch('deck shadow', shadow.get(), [deck_shadow.texture.width, deck_shadow.texture.height], own);
    }
  }
}
