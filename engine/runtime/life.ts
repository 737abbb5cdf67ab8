// How a forming or dissolving storm falls short of the mature one, in the terms of the shaders' lib/life.
import type { Vec4 } from '../../schemas/field';
import { ease } from '../../schemas/math';
import type { Preset } from '../../schemas/preset';
import type { Scene } from '../../schemas/scene';
import { growthOf, type Stage } from './growth';
import { draw } from './random';
import { footprintBox } from './storm-extent';
import type { Funnel } from './structure';

export interface Life {
  /** The young tower is three domed turrets: x, y, radius and the altitude of the top, metres. */
  turrets: Vec4[];
  /** Multiplies the turrets' support, and is added to it until it no longer holds the body back. */
  turretGain: number;
  release: number;
  /** Metres from the axis that the anvil has reached. */
  spread: number;
  /** Metres from the bottom of the layer to the top of what there is to fray. */
  frayHeight: number;
  isChanging: boolean;
}

/** Each turret's distance from the axis and its width, in radii of the tower, and how early it tops out. */
const turrets = [
  { out: 0.1, width: 0.8, haste: 1 },
  { out: 0.6, width: 0.62, haste: 0.66 },
  { out: 0.75, width: 0.55, haste: 0.42 },
];

export function lifeOf(preset: Preset, layer: Scene['layer'], stage: Stage): Life {
  const { radius } = preset.shape;
  const risen = growthOf('tower', stage);
  const girth = growthOf('girth', stage);
  const rise = layer.height * (0.06 + 1.06 * risen);
  const width = radius * (0.4 + 0.3 * Math.sqrt(risen) + 0.2 * girth);
  const bearing = 2 * Math.PI * draw(preset.seed, 0);
  // The anvil's front slows as it leaves the tower, and runs away only once it is out along the plume.
  const anvil = growthOf('anvil', stage);
  const farthest = Math.hypot(...footprintBox(preset, layer).high.slice(0, 2));
  return {
    turrets: turrets.map(({ out, width: share, haste }, index) => [
      out * width * Math.cos(bearing + 2.5 * index),
      out * width * Math.sin(bearing + 2.5 * index),
      share * width,
      layer.bottom + rise * (haste + (1 - haste) * girth),
    ]),
    turretGain: ease(0.3 + stage.grown / 0.06),
    release: girth ** 3,
    spread: Math.max(3.2 * radius * anvil ** 0.6 + 3 * farthest * anvil ** 5, 1),
    frayHeight: rise,
    isChanging: stage.grown < 1 || stage.frayed > 0,
  };
}

/** A funnel comes down from the cloud, and raises dust only once it is whole. */
export function funnelAt(funnel: Funnel, grown: number): Funnel {
  const { radius, top, tip, dust } = funnel;
  return {
    ...funnel,
    radius: radius * (0.3 + 0.7 * grown),
    tip: tip + (top + radius - tip) * (1 - grown),
    dust: dust * grown ** 8,
  };
}
