// The anvil's outline, in body radii from the storm's axis with x downwind.
import type { Vec2 } from '../../schemas/field';
import type { Preset } from '../../schemas/preset';

export function hasAnvil({ anvil }: Preset): boolean {
  return anvil.strength > 0 && anvil.depth > 0;
}

/** Metres. */
export function anvilRadius({ shape, anvil }: Preset): number {
  return shape.radius * (1 + anvil.coverage);
}

/** The footprint reaches the anvil radius downwind and overhangs less elsewhere. */
export function anvilEllipse({ anvil }: Preset): { center: number; axes: Vec2 } {
  const upwind = 1 + 0.7 * anvil.coverage;
  const downwind = 1 + anvil.coverage;
  return { center: (downwind - upwind) / 2, axes: [(downwind + upwind) / 2, 1 + 0.8 * anvil.coverage] };
}

/** How far the plume draws the footprint out downwind, and how much it widens it on each side. */
export function plumeOutline(preset: Preset): { length: number; widening: number } {
  const { strength, length, spread } = preset.structure.anvilPlume;
  const amount = hasAnvil(preset) ? strength : 0;
  return { length: amount * length, widening: amount * Math.max(spread - anvilEllipse(preset).axes[1], 0) * 1.3 };
}
