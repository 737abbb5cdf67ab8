// The air sinks around a storm, which dries out the small clouds. The twin of `clearing_at` in the shaders' lib/deck.
import { clamp } from '../../schemas/math';
import type { StormState } from './storm-state';

/** Where it is, 1 / its radius², and its strength. */
export type Clearing = [east: number, north: number, perSquare: number, strength: number];

/** `radii` is the weather's `clouds.stormClearing`. */
export function clearingOf({ position, preset, lifecycle }: StormState, radii: number): Clearing {
  const radius = radii * preset.shape.radius;
  return [position[0], position[1], 1 / (radius * radius + 1), lifecycle.weight * Math.min(radius / 1000, 1)];
}

/** 0–1: the least within `slack` metres of a place. */
export function clearingAt(clearings: Clearing[], x: number, y: number, slack = 0): number {
  let most = 0;
  for (const [east, north, perSquare, strength] of clearings) {
    const distance = Math.sqrt((east - x) ** 2 + (north - y) ** 2) + slack;
    most = Math.max(most, strength * clamp(1.5 - distance * distance * perSquare, 0, 1));
  }
  return most;
}
