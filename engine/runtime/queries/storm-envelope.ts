/**
 * The most support that a storm can have near a point, whatever its noise does: the twin of `envelope_at` and lib/life
 * in the shaders. Points are in the storm's upright space, and `slack` is in metres.
 */
import { clamp, ease, lerp } from '../../../schemas/math';
import type { Scene } from '../../../schemas/scene';
import { anvilRadius } from '../anvil';
import { footingOf, growthOf, type GrowingPart } from '../growth';
import { lifeOf, type Life } from '../life';
import { radians } from '../math';
import { steersAnvil } from '../steering';
import { surfaceSupport } from '../storm-extent';
import { length, type StormSection } from '../storm-section';
import type { StormState } from '../storm-state';
import type { Puff } from '../structure';
import { sectionCacheOf, type SectionMix } from './section-cache';

/** The most by which noise in the shape bake pulls the anvil's outline in. */
const anvilLobes = 1.1;
const bodyReach = 0.65;
const frayDepth = 1.1;

export class StormEnvelope {
  private readonly section: StormSection;
  private readonly mix: SectionMix;
  private readonly life: Life;
  private readonly puffs: { puff: Puff; grown: number }[];
  private readonly isSteered: boolean;

  constructor(
    private readonly state: StormState,
    private readonly layer: Scene['layer'],
    puffs: Puff[],
  ) {
    const cache = sectionCacheOf(state.preset);
    this.section = cache.section;
    this.mix = cache.mixed(state.profile);
    this.life = lifeOf(state.preset, layer, state.lifecycle);
    this.puffs = puffs.map((puff) => ({ puff, grown: this.grown(puff.growsWith) })).filter(({ grown }) => grown > 0);
    this.isSteered = steersAnvil(state.preset.flow);
  }

  /** How far a part has come, 0–1. The GPU's footing comes from a profile of 8 bits, and may be a little more. */
  grown(part: GrowingPart): number {
    const footing = footingOf(part, this.mix.footing);
    return growthOf(part, this.state.lifecycle) * (footing && Math.min(footing + 0.01, 1));
  }

  /** It may stop counting once it is past `enough`. */
  support(x: number, y: number, z: number, slack: number, enough: number): number {
    const { life, layer } = this;
    const { radius } = this.state.preset.shape;
    const out = length(x, y);
    const low = (z - slack - layer.bottom) / layer.height;
    const high = (z + slack - layer.bottom) / layer.height;
    const reading = this.mix.read((out - slack) / radius, (out + slack) / radius, low, high);
    if (reading.body > enough && !life.isChanging) return reading.body;
    const fill = reading.anvil > 0 ? this.anvilFill(x / radius, y / radius, slack / radius) : 0;
    const arrival = life.isChanging ? clamp((1 - (out - slack) / life.spread) / 0.65, 0, 1) : 1;
    const body = life.isChanging ? Math.min(reading.body, this.towerLimit(x, y, z, slack)) : reading.body;
    let support = join(body, Math.min(fill * reading.anvil, reading.roof) * arrival);
    for (const { puff, grown } of this.puffs) {
      if (support > enough && !life.isChanging) break;
      const own = puffSupport(puff, grown, x, y, z, slack);
      if (own === 0) continue;
      const held = lerp(1, Math.min(1.5 * reading.coverage, 1), puff.overBody) * (puff.ice > 0.5 ? arrival : 1);
      support = join(support, own * held);
    }
    return life.isChanging ? this.frayed(support, z + slack - layer.bottom) : support;
  }

  /** In body radii. */
  private anvilFill(x: number, y: number, slack: number): number {
    const { preset } = this.state;
    const out = length(x, y);
    // The texels of the shape maps grow with distance from the axis, and painted wind blows the anvil aside.
    const blur = (at: number): number => (2 + Math.abs(at)) ** 2 / preset.shape.resolution;
    const blown = slack + (this.isSteered ? 0.9 * Math.min(out + slack, 1.5) : 0);
    const [slackX, slackY] = [blown + blur(x), blown + blur(y)];
    const plain = this.section.anvilFill(x, y, slackX, slackY, anvilLobes);
    const [whole, reach] = [radians(preset.anvil.twistDegrees), anvilRadius(preset) / preset.shape.radius];
    const around = length(slackX, slackY);
    if (whole === 0 || out - around >= 2 * reach) return plain;
    // The twist dies out between one anvil radius and two, which shears what lies there.
    const twist = whole * ease(2 - out / reach);
    const sheared =
      around + Math.abs(whole) * (ease(2 - (out - around) / reach) - ease(2 - (out + around) / reach)) * (out + around);
    const [cos, sin] = [Math.cos(twist), Math.sin(twist)];
    return Math.max(plain, this.section.anvilFill(x * cos + y * sin, y * cos - x * sin, sheared, sheared, anvilLobes));
  }

  private towerLimit(x: number, y: number, z: number, slack: number): number {
    let inside = -Infinity;
    for (const [east, north, radius, top] of this.life.turrets) {
      inside = Math.max(inside, radius + slack - length(x - east, y - north, Math.max(z - top + radius, 0)));
    }
    const support = surfaceSupport + inside / (bodyReach * this.state.preset.shape.radius);
    return this.life.turretGain * Math.max(support, 0) + this.life.release;
  }

  private frayed(support: number, metresUp: number): number {
    const risen = clamp((1.1 * metresUp) / this.life.frayHeight, 0, 1);
    const fray = clamp((this.state.lifecycle.frayed * (1 + frayDepth) - risen) / frayDepth, 0, 1);
    const level = lerp(1, 0.56, ease(2.5 * fray)) * lerp(1, 0.62, clamp((fray - 0.4) / 0.6, 0, 1));
    return Math.min(support * (1 - 0.3 * fray), level * clamp((1 - fray) / 0.08, 0, 1));
  }
}

function join(a: number, b: number): number {
  const overlap = Math.max(0.2 - Math.abs(a - b), 0);
  return Math.min(Math.max(a, b) + overlap * overlap * 1.25 * Math.min(5 * Math.min(a, b), 1), 1);
}

function puffSupport(puff: Puff, grown: number, x: number, y: number, z: number, slack: number): number {
  const { center, radii } = puff;
  const limit = 1 + surfaceSupport * puff.ramp;
  const along = Math.max(Math.abs(x - center[0]) - slack, 0) / radii[0];
  if (along >= limit) return 0;
  const across = Math.max(Math.abs(y - center[1]) - slack, 0) / radii[1];
  // Metres from the flat end toward the dome.
  const way = Math.sign(radii[2]);
  const risen = (z - puff.end) * way;
  if (across >= limit || risen + slack <= 0) return 0;
  const up = Math.max((risen - slack) / Math.max(grown, 1e-3) + (puff.end - center[2]) * way, 0) / radii[2];
  const side = clamp((limit - length(along, across, up)) / puff.ramp, 0, 1);
  return puff.gain * side * Math.min((risen + slack) / puff.endFade, 1) * Math.min(4 * grown, 1);
}
