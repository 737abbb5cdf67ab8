// Values for the shader's `Storm` struct, in the parts that stay fixed and those that follow time and camera.
import type { Vec3 } from '../../schemas/field';
import type { Preset } from '../../schemas/preset';
import type { Scene } from '../../schemas/scene';
import { anvilRadius } from '../runtime/anvil';
import {
  boxAround,
  cornersOf,
  downwindOf,
  footprintBox,
  leaningBox,
  localFromWorld,
  uprightBox,
  type Box,
} from '../runtime/storm-extent';
import { positionAt } from '../runtime/storms';
import { stormParts } from '../runtime/structure';
import { basisAlong, dot, scale, subtract } from '../runtime/vector';
import type { FrameRequest } from './frame-request';
import type { Struct } from './gpu/struct-buffer';
import { ringUniforms } from './ring-uniforms';
import type { StormModel } from './scene-model';
import { structureUniforms } from './structure-uniforms';
import { warpedBox } from './warped-box';

/** The storm for which the qualities give their steps, metres. */
const typical = { radius: 5000, height: 10_000 };
/** A knee this far out leaves an axis evenly divided. */
const evenKnee = 1e7;

export function steadyStormUniforms(preset: Preset, layer: Scene['layer'], sun: Vec3, mapSide: number): Struct {
  const { shape, anvil, density, lighting } = preset;
  const parts = stormParts(preset, layer);
  const box = uprightBox(preset, layer, parts);
  const hull = leaningBox(box, parts);
  const knee: Vec3 = [2 * shape.radius, 2 * shape.radius, evenKnee];
  // The eased lean is steepest halfway up, at 1.5 times its mean.
  const halfShear = (0.75 * parts.lean) / layer.height;
  const smallness = Math.min(
    1,
    shape.radius / typical.radius,
    layer.height / typical.height,
    1 / shape.coordinateScale,
  );
  return {
    downwind: downwindOf(preset),
    radius: shape.radius,
    anvil_radius: anvilRadius(preset),
    bottom: layer.bottom,
    height: layer.height,
    extinction: density.amount,
    gamma: density.gamma,
    erosion: density.erosion,
    coordinate_scale: shape.coordinateScale,
    anvil_depth: Math.max(anvil.depth, 1e-4),
    twist_start: anvil.twistStart,
    feature_scale: Math.max(smallness, 0.05),
    map_share: shape.resolution / mapSide,
    map_texel: 1 / mapSide,
    noise_offset: seedOffset(preset.seed),
    map: warpedBox(footprintBox(preset, layer), knee),
    grid: warpedBox(box, knee),
    hull_high: hull.high,
    unshear: Math.hypot(1, halfShear) - halfShear,
    ...lightSpace(preset, layer, hull, sun),
    structure: structureUniforms(preset, parts),
    lighting: {
      base_color: lighting.baseColor,
      underside_visibility: lighting.undersideVisibility,
      brim: scale(lighting.brimColor, lighting.brimIntensity),
      glow: scale(lighting.glow.color, lighting.glow.intensity),
      glow_center: lighting.glow.center,
      glow_extent: lighting.glow.extent,
    },
  };
}

export function stormUniforms(
  { placement, uniforms }: StormModel,
  { time, camera }: FrameRequest,
  elapsed: number,
): Struct {
  const [x, y] = positionAt(placement, time);
  const toCamera = subtract(camera.position, [x, y, 0]);
  return {
    ...uniforms,
    center: [-toCamera[0], -toCamera[1]],
    eye: localFromWorld(placement.preset, toCamera),
    travel: placement.velocity.map((speed) => speed * elapsed),
    rings: ringUniforms(placement.preset, time, elapsed),
  };
}

/** Roberts's R3 sequence, which keeps the places of nearby seeds far apart in the noise. */
function seedOffset(seed: number): number[] {
  return [0.8191725134, 0.6710436067, 0.5497004779].map((step) => (seed * step) % 1);
}

function lightSpace(preset: Preset, layer: Scene['layer'], box: Box, sun: Vec3): Struct {
  const { forward, right, up } = basisAlong(localFromWorld(preset, scale(sun, -1)));
  const origin: Vec3 = [0, 0, layer.bottom + layer.height / 2];
  const corners = cornersOf(box)
    .map((corner) => subtract(corner, origin))
    .map((v): Vec3 => [dot(v, forward), dot(v, right), dot(v, up)]);
  const knee = 2 * Math.max(preset.shape.radius, layer.height / 2);
  return {
    light_from_local: ([0, 1, 2] as const).flatMap((axis) => [forward[axis], right[axis], up[axis], 0]),
    light_origin: origin,
    light: warpedBox(boxAround(corners), [knee, knee, knee]),
  };
}
