// Values for the shader's `Storm` struct, in the parts that stay fixed and those that follow time and camera.
import type { Vec3 } from '../../schemas/field';
import { clamp } from '../../schemas/math';
import type { Preset } from '../../schemas/preset';
import type { Scene } from '../../schemas/scene';
import { anvilRadius } from '../runtime/anvil';
import type { Footing } from '../runtime/growth';
import { boxAround, cornersOf, downwindOf, footprintBox, localFromWorld, type Box } from '../runtime/storm-extent';
import { basisAlong, dot, scale, subtract } from '../runtime/vector';
import { travelOf, type Frame, type StormFrame } from './frame';
import type { Struct } from './gpu/struct-buffer';
import { lifeUniforms } from './life-uniforms';
import { ringUniforms } from './ring-uniforms';
import type { StormModel } from './scene-model';
import { structureUniforms } from './structure-uniforms';
import { warpedBox } from './warped-box';

/** The storm for which the qualities give their steps, metres. */
const typical = { radius: 5000, height: 10_000 };
/** A knee this far out leaves an axis evenly divided. */
const evenKnee = 1e7;

export function steadyStormUniforms(
  { preset, parts, box, hull }: Pick<StormModel, 'preset' | 'parts' | 'hull'> & { box: Box },
  layer: Scene['layer'],
  mapSide: number,
): Struct {
  const { shape, anvil, density } = preset;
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
    per_radius: 1 / shape.radius,
    per_anvil_radius: 1 / anvilRadius(preset),
    per_height: 1 / layer.height,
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
  };
}

/** The shader's `Storm`. */
export function stormUniforms(
  storm: StormFrame,
  { request, surroundings, model: { flowSide } }: Frame,
  footing: Footing,
): Struct {
  const { state, before, model } = storm;
  const { preset, parts, uniforms, latest } = model;
  const { layer } = request.scene;
  const sun = surroundings.lights.key.direction;
  const { lifecycle, motion } = state;
  const stage = [lifecycle.grown, lifecycle.frayed];
  const toCamera = subtract(request.camera.position, [...state.position, 0]);
  return {
    ...uniforms,
    ...latest.lightSpace.of(sun, () => lightSpace(preset, layer, model.hull, sun)),
    structure: latest.structure.of([...stage, footing], () => structureUniforms(preset, parts, lifecycle, footing)),
    lighting: latest.lighting.of(stage, () => lightingUniforms(preset, lifecycle.weight)),
    center: [-toCamera[0], -toCamera[1]],
    remoteness: clamp(Math.hypot(toCamera[0], toCamera[1]) / 45_000, 1, 2.5),
    eye: localFromWorld(preset, toCamera),
    travel: travelOf(storm),
    rings: ringUniforms(preset, motion.turned, motion.turned - before.motion.turned),
    flow: flowUniforms(storm, flowSide),
    life: latest.life.of([...stage, before.lifecycle.grown], () =>
      lifeUniforms(preset, layer, lifecycle, before.lifecycle),
    ),
  };
}

function lightingUniforms({ lighting }: Preset, weight: number): Struct {
  return {
    base_color: lighting.baseColor,
    underside_visibility: lighting.undersideVisibility,
    brim: scale(lighting.brimColor, lighting.brimIntensity * weight),
    glow: scale(lighting.glow.color, lighting.glow.intensity * weight),
    glow_center: lighting.glow.center,
    glow_extent: lighting.glow.extent,
  };
}

function flowUniforms({ model: { preset, flowSlot }, state, before }: StormFrame, side: number): Struct {
  const { strength, layerHeights, cycleSeconds, resolution } = preset.flow;
  return {
    strength,
    heights: layerHeights,
    phase: (state.motion.time / cycleSeconds) % 1,
    advance: (state.motion.time - before.motion.time) / cycleSeconds,
    first_layer: layerHeights.length * Math.max(flowSlot, 0),
    share: resolution / side,
    texel: 1 / side,
    is_painted: Number(flowSlot >= 0),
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
