import type { Preset } from '../../schemas/preset';
import { radians } from '../runtime/math';
import { handedness, motionStrength, ringCenters, ringRates } from '../runtime/rings';
import type { Struct } from './gpu/struct-buffer';

/** In the order of the constants in the rings shader. */
const transitions = ['resultBlend', 'speedBlend', 'jitteredBoundary'];
const ringSlots = 6;
/** Twist on the axis per unit of `shearGain`. */
const shearDegrees = 60;
/** Stands for a width of 0 and for the end of the last ring, so that the shader needs no special cases. */
const tiny = 1e-6;
const endless = 1e6;

/** The shader's `Rings` when they have turned for `time` seconds, `elapsed` of them since the previous frame. */
export function ringUniforms(preset: Preset, time: number, elapsed: number): Struct {
  const { motion } = preset;
  const rates = ringRates(preset);
  const centers = ringCenters(preset);
  const skews = motion.rings.map(({ skew }) => radians(skew) * handedness(preset));
  const multipliers = [motion.carrierMultiplier, motion.erosionMultiplier, motion.curlMultiplier];
  const last = motion.rings.length - 1;
  const at = (values: number[], ring: number): number => values[Math.min(ring, last)] ?? 0;

  const list = Array.from({ length: ringSlots }, (_, ring) => ({
    bands: multipliers.map((multiplier) => {
      const phase = at(rates, ring) * time * multiplier;
      return [Math.cos(phase), Math.sin(phase), at(rates, ring + 1) * time * multiplier - phase, 0];
    }),
    advance: at(rates, ring) * elapsed * motion.carrierMultiplier,
    end: ring < last ? (motion.rings[ring]?.end ?? endless) : endless,
    center: at(centers, ring),
    per_gap: 1 / Math.max(at(centers, ring + 1) - at(centers, ring), tiny),
    skew_change: at(skews, ring + 1) - at(skews, ring),
  }));
  const cellsPerBodyRadius = Math.max(32, 2 / Math.max(motion.boundaryOverlap, tiny));
  return {
    list,
    transition: transitions.indexOf(motion.transition),
    seed: preset.seed,
    per_overlap: 1 / Math.max(motion.boundaryOverlap, tiny * tiny),
    jitter_cells: cellsPerBodyRadius * (1 + preset.anvil.coverage),
    billow_twist: 1 - 0.9 * preset.structure.striations.strength,
    inner_skew: at(skews, 0),
    shear: radians(shearDegrees) * motion.shearGain * handedness(preset),
    radius_scale: Math.max(motion.radiusScale, tiny),
    per_radial_feather: 1 / Math.max(motion.radialFeather, tiny),
    height_min: motion.heightMin,
    height_max: motion.heightMax,
    height_feather: motion.heightFeather,
    per_height_feather: 1 / motion.heightFeather,
    strength: motionStrength(preset),
  };
}
