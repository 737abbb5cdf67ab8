import { ease } from '../../schemas/math';
import type { Preset } from '../../schemas/preset';
import type { Scene } from '../../schemas/scene';
import { growthOf, type Stage } from '../runtime/growth';
import { draw } from '../runtime/random';
import { footprintBox } from '../runtime/storm-extent';
import type { Struct } from './gpu/struct-buffer';

/** Billows rise by this share of the layer while the tower does, and so boil up through its top. */
const billowRise = 0.55;
/** Each turret's distance from the axis and its width, in radii of the tower, and how early it tops out. */
const turrets = [
  { out: 0.1, width: 0.8, haste: 1 },
  { out: 0.6, width: 0.62, haste: 0.66 },
  { out: 0.75, width: 0.55, haste: 0.42 },
];

/** The shader's `Life`, at a stage that follows `before`. */
export function lifeUniforms(preset: Preset, layer: Scene['layer'], stage: Stage, before: Stage): Struct {
  const { radius } = preset.shape;
  const sunk = (at: Stage): number => billowRise * layer.height * (1 - at.grown) ** 2;
  const risen = growthOf('tower', stage);
  const girth = growthOf('girth', stage);
  const rise = layer.height * (0.06 + 1.06 * risen);
  const width = radius * (0.4 + 0.3 * Math.sqrt(risen) + 0.2 * girth);
  const bearing = 2 * Math.PI * draw(preset.seed, 0);
  // The anvil's front slows as it leaves the tower, and runs away only once it is out along the plume.
  const anvil = growthOf('anvil', stage);
  const farthest = Math.hypot(...footprintBox(preset, layer).high.slice(0, 2));
  const spread = 3.2 * radius * anvil ** 0.6 + 3 * farthest * anvil ** 5;
  return {
    turrets: turrets.map(({ out, width: share, haste }, index) => [
      out * width * Math.cos(bearing + 2.5 * index),
      out * width * Math.sin(bearing + 2.5 * index),
      share * width,
      layer.bottom + rise * (haste + (1 - haste) * girth),
    ]),
    turret_gain: ease(0.3 + stage.grown / 0.06),
    release: girth ** 3,
    spread: Math.max(spread, 1),
    plated: growthOf('plates', stage),
    frayed: stage.frayed,
    fray_height: rise,
    sunk: sunk(stage),
    risen: sunk(before) - sunk(stage),
    is_changing: Number(stage.grown < 1 || stage.frayed > 0),
  };
}
