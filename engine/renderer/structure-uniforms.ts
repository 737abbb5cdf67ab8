import type { Preset } from '../../schemas/preset';
import { footingOf, growthOf, type GrowingPart, type Footing, type Stage } from '../runtime/growth';
import { funnelAt } from '../runtime/life';
import { handedness } from '../runtime/rings';
import { funnelBox, rainBox, type Box } from '../runtime/storm-extent';
import type { Puff, Rain, StormParts } from '../runtime/structure';
import type { Struct } from './gpu/struct-buffer';

/** A box that nothing overlaps. */
const nowhere: Box = { low: [1e9, 1e9, 1e9], high: [-1e9, -1e9, -1e9] };
const noRain = { center: [0, 0], radius: 1, top: 1, extinction: 0, fallen: 0 };
const noFunnel = { center: [0, 0], radius: 1, top: 1, tip: 0, trail: 0, dust: 0 };

/** The shader's `Structure`. What the bounds are baked from is the same at every stage. */
export function structureUniforms(
  preset: Preset,
  { puffs, rain, funnel, lean }: StormParts,
  stage: Stage,
  footing: Footing,
): Struct {
  const { anvilPlume, striations, mammatus } = preset.structure;
  const grown = (part: GrowingPart, at = stage): number => growthOf(part, at) * footingOf(part, footing);
  return {
    puffs: puffs.map((puff) => ({ ...puffUniforms(puff), grown: grown(puff.growsWith) })),
    puff_count: puffs.length,
    rain: rain
      ? { ...rainAt(rain, grown('rain'), grown('rain', { ...stage, frayed: 0 })), ...rainBox(rain) }
      : { ...noRain, ...nowhere },
    funnel: funnel ? { ...funnelAt(funnel, grown('funnel')), ...funnelBox(funnel) } : { ...noFunnel, ...nowhere },
    lean,
    plates: {
      strength: striations.strength,
      height: striations.height,
      count: striations.plates,
      hand: handedness(preset),
    },
    fibers: anvilPlume.strength * anvilPlume.fibers,
    pouches: { strength: mammatus.strength * grown('mammatus'), size: mammatus.size, coverage: mammatus.coverage },
  };
}

/** Rain comes down from the base, and thins out as it goes. */
function rainAt(rain: Rain, heaviness: number, fallen: number): Struct {
  return { ...rain, extinction: rain.extinction * heaviness, fallen };
}

function puffUniforms({
  center,
  radii,
  ramp,
  end,
  endFade,
  gain,
  ice,
  ragged,
  turning,
  overBody,
  plated,
}: Puff): Struct {
  return {
    center,
    per_radius: radii.map((radius) => 1 / radius),
    per_ramp: 1 / ramp,
    end,
    per_end_fade: Math.sign(radii[2]) / endFade,
    gain,
    over_body: overBody,
    plated,
    traits: [ice, ragged, turning, ramp * Math.sqrt(radii[1] * Math.min(Math.abs(radii[2]), radii[1]))],
  };
}
