import type { Preset } from '../../schemas/preset';
import type { Scene } from '../../schemas/scene';
import { growthOf, type Stage } from '../runtime/growth';
import { lifeOf } from '../runtime/life';
import type { Struct } from './gpu/struct-buffer';

/** Billows rise by this share of the layer while the tower does, and so boil up through its top. */
const billowRise = 0.55;

/** The shader's `Life`, at a stage that follows `before`. */
export function lifeUniforms(preset: Preset, layer: Scene['layer'], stage: Stage, before: Stage): Struct {
  const life = lifeOf(preset, layer, stage);
  const sunk = (at: Stage): number => billowRise * layer.height * (1 - at.grown) ** 2;
  return {
    turrets: life.turrets,
    turret_gain: life.turretGain,
    release: life.release,
    spread: life.spread,
    plated: growthOf('plates', stage),
    frayed: stage.frayed,
    fray_height: life.frayHeight,
    sunk: sunk(stage),
    risen: sunk(before) - sunk(stage),
    is_changing: Number(life.isChanging),
  };
}
