/** Where the deck, or the material that replaces it, can have cloud. */
import type { Vec2 } from '../../schemas/field';
import { clamp, ease } from '../../schemas/math';
import type { Scene } from '../../schemas/scene';
import type { Weather } from '../../schemas/weather';
import type { WeatherState } from './weather';

/** Metres by which the deck's base can hang below its altitude: `sag` in the built-in material, and its billows. */
const deepestSag = (thickness: number, closed: number): number => closed * Math.min(0.22 * thickness, 400) + 50;

/** 0 while the sun and the sky show between the clouds, and 1 when they have closed up. */
export function closedShare(coverage: number): number {
  return ease((coverage - 0.6) / 0.35);
}

/**
 * The value of the deck's map at the outline of its clouds. The map's values are close to normal, and a scaled logit is
 * close to the inverse of that distribution. Scale and shift are fitted to the cover that is seen from above. A closed
 * deck is thicker too.
 */
export function deckThreshold(share: number): number {
  const coverage = clamp(share, 1e-5, 0.9997);
  return Math.log((1 - coverage) / coverage) / 1.62 - 0.275 - 1.05 * closedShare(coverage) ** 4;
}

export function sidesOf({ weather, front }: WeatherState): [ahead: Weather, behind: Weather] {
  return [front?.ahead ?? weather, front?.behind ?? weather];
}

export function hasDeck({ clouds }: Scene, conditions: WeatherState): boolean {
  if (clouds.mode === 'none') return false;
  return clouds.material !== undefined || sidesOf(conditions).some((side) => side.clouds.coverage > 0);
}

/** The altitudes between which all of it lies, if there is any. */
export function deckBand({ clouds: { material } }: Scene, conditions: WeatherState): Vec2 {
  if (material?.altitudes) return material.altitudes;
  const sides = sidesOf(conditions).map(({ clouds }) => clouds);
  const closed = Math.max(...sides.map(({ coverage }) => closedShare(coverage)));
  const sag = Math.max(...sides.map(({ thickness }) => deepestSag(thickness, closed)));
  return [
    Math.min(...sides.map(({ altitude }) => altitude)) - sag,
    Math.max(...sides.map(({ altitude, thickness }) => altitude + thickness)),
  ];
}
