import type { Vec3 } from '../../schemas/field';
import type { Scene, StormPlacement } from '../../schemas/scene';
import { ringRates } from '../runtime/rings';
import { visibleStorms } from '../runtime/storms';
import { exposureOf, sunDirection, type Exposure } from '../runtime/sun';
import type { Struct } from './gpu/struct-buffer';
import { steadyStormUniforms } from './storm-uniforms';

/** What the passes need of a scene, worked out once. A bake is redone only when its key changes. */
export interface SceneModel {
  key: string;
  hour: number;
  sun: Vec3;
  exposure: Exposure;
  storms: StormModel[];
  /** Storms that the textures have room for, and the side of the shape maps, which all storms share. */
  slots: number;
  mapSide: number;
}

export interface StormModel {
  placement: StormPlacement;
  /** Radians per second of the fastest noise. */
  fastestRate: number;
  isAnimated: boolean;
  /** The members of the shader's `Storm` that do not change with time or camera. */
  uniforms: Struct;
  shapeKey: string;
  envelopeKey: string;
  visibilityKey: string;
  lightKey: string;
}

export function modelOf(scene: Scene): SceneModel {
  const placements = visibleStorms(scene);
  const sun = sunDirection(scene.clock.hour);
  const mapSide = Math.max(1, ...placements.map(({ preset }) => preset.shape.resolution));
  return {
    key: JSON.stringify({ ...scene, cameras: undefined }),
    hour: scene.clock.hour,
    sun,
    exposure: exposureOf(scene.exposure, sun),
    storms: placements.map((placement) => stormModel(placement, scene, sun, mapSide)),
    slots: Math.max(1, placements.length),
    mapSide,
  };
}

function stormModel(placement: StormPlacement, { layer }: Scene, sun: Vec3, mapSide: number): StormModel {
  const { seed, shape, anvil, curves, density, motion, structure } = placement.preset;
  const fastestBand = Math.max(motion.carrierMultiplier, motion.erosionMultiplier, motion.curlMultiplier);
  const fastestRate = fastestBand * Math.max(...ringRates(placement.preset).map(Math.abs));
  const shapeKey = JSON.stringify([seed, shape, anvil, curves, structure.anvilPlume]);
  const envelopeKey = shapeKey + JSON.stringify([layer, structure, density.amount > 0]);
  return {
    placement,
    fastestRate,
    isAnimated: fastestRate > 0 || placement.velocity.some((speed) => speed !== 0),
    uniforms: steadyStormUniforms(placement.preset, layer, sun, mapSide),
    shapeKey,
    envelopeKey,
    visibilityKey: envelopeKey + density.amount,
    lightKey: envelopeKey + JSON.stringify([density, motion, sun]),
  };
}
