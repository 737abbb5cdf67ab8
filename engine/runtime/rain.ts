import { clamp } from '../../schemas/math';
import type { Rain } from './structure';

/**
 * Metres from the middle of a rain core at which the drops at an upright point left the cloud. The outflow sweeps them
 * toward the updraft. Its twin is `rain_source` in the shaders.
 */
export function fromRainCore({ center, top }: Rain, x: number, y: number, z: number): number {
  const fallen = clamp(1 - z / top, 0, 1);
  const downwind = x - center[0] + top * fallen * (0.2 + 0.3 * fallen);
  return Math.sqrt(downwind ** 2 + (y - center[1]) ** 2);
}
