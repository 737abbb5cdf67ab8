import type { Preset } from '../../schemas/preset';
import { radians } from './math';

/** 1 for anticlockwise from above, -1 for clockwise. */
export function handedness(preset: Preset): number {
  return preset.shape.clockwise ? -1 : 1;
}

export function motionStrength({ motion }: Preset): number {
  return motion.enabled ? motion.strength : 0;
}

/**
 * Each ring's rate in radians per second, anticlockwise. A phase is rate × time, unwrapped and in double precision:
 * bands multiply that, so none jumps at a whole turn, and no state builds up.
 */
export function ringRates(preset: Preset): number[] {
  const factor = handedness(preset) * motionStrength(preset) * preset.motion.timeScale;
  return preset.motion.rings.map(({ speed }) => radians(speed) * factor);
}

/** The radius midway across each ring, in anvil radii. */
export function ringCenters({ motion }: Preset): number[] {
  let start = 0;
  return motion.rings.map(({ end }) => {
    const center = (start + Math.max(start, end)) / 2;
    start = end;
    return center;
  });
}
