import type { Vec2, Vec3 } from '../../schemas/field';
import { viewNames } from '../../schemas/preview-options';
import type { Lights, Orb } from '../runtime/lights';
import { scale, subtract } from '../runtime/vector';
import type { Sampling } from './accumulation';
import type { Frame } from './frame';
import { backdrops, type FrameRequest } from './frame-request';
import type { FrameShape } from './frame-shape';
import type { Struct } from './gpu/struct-buffer';
import { cameraAxes, lensUniforms, pixelAngle } from './lens';
import { landPeriod } from './passes/land-pass';
import { budgetOf } from './quality';
import type { Surroundings } from './surroundings';
import { zenithFog } from './weather-uniforms';

/** cd/m²: brighter than a real moonless sky, so that a storm can still be worked on at night. */
const airglow: Vec3 = [0.007, 0.0105, 0.02];
/** The moon's face is held under this picture value, so that its markings show. */
const brightestMoon = 1.5;
/** The disc's radiance is held to this many times the sun's illuminance: far past white, and within a half float. */
const sunDiscGain = 200;
/** A panorama's sun as a picture value, and its radius in radians. */
const brightestSun = 3e4;
const widestSun = 0.2;
/** The automatic exposure below which no star could show. */
const faintestStars = 2e-3;

/** The shader's `Frame`. The response to lightning is sampled where the cloud is, and only weighted in its own way. */
export function frameUniforms(
  { request, surroundings, storms, falls }: Frame,
  previous: FrameRequest,
  shape: FrameShape,
  sampling: Sampling,
  ofResponse: Sampling,
): Struct {
  const { position } = request.camera;
  const { sky, conditions, lights } = surroundings;
  const { key, exposure } = lights;
  const orb = (light: Orb): Struct => ({ ...light, illuminance: scale(light.illuminance, exposure.automatic) });
  const { quality } = shape;
  const budget = budgetOf(quality, sampling.isAtRest);
  const sunBearing = Math.atan2(sky.sun[1], sky.sun[0]);
  return {
    camera: cameraAxes(request),
    previous_camera: cameraAxes(previous),
    camera_travel: subtract(position, previous.camera.position),
    altitude: position[2],
    sun: orb(lights.sun),
    sun_disc: sunDisc(request, lights),
    moon: orb(lights.moon),
    key: key.direction,
    key_radius: key.radius,
    key_illuminance: scale(key.illuminance, exposure.automatic),
    moon_radiance: lights.moonRadiance.map(
      (radiance) => brightestMoon * Math.tanh((radiance * exposure.automatic) / brightestMoon),
    ),
    stars: sky.stars.flatMap((axis) => [...axis, 0]),
    star_gain: exposure.automatic > faintestStars ? exposure.automatic : 0,
    zenith_fog: zenithFog(conditions, position[2]),
    sun_bearing: [Math.cos(sunBearing), Math.sin(sunBearing)],
    land_origin: [position[0] % landPeriod, position[1] % landPeriod],
    airglow: scale(airglow, exposure.automatic),
    exposure: exposure.relative,
    size: shape.size,
    ...lensUniforms(request),
    cell: sampling.cell,
    jitter: sampling.jitter,
    stride: quality.stride,
    slab_rows: shape.slabRows,
    noise_shift: sampling.noiseShift,
    history_uses: [sampling.historyUse, ofResponse.historyUse],
    fresh_weights: [sampling.freshWeight, ofResponse.freshWeight],
    view: viewNames.indexOf(request.view),
    shown: storms.reduce((bits, { isShown }, index) => bits | (Number(isShown) << index), 0),
    light_rows: quality.lightVolume?.side ?? 1,
    proxy_levels: quality.proxy.size[2],
    has_drops: Number(falls.length > 0),
    has_surfaces: request.depth ? 2 : Number(surroundings.terrain.field !== undefined),
    backdrop: backdrops.indexOf(request.backdrop ?? 'world'),
    terrain: heightGrid(surroundings, position),
    quality: {
      fine_step: budget.fineStep,
      step_growth: quality.stepGrowth,
      coarse_step: quality.coarseStep,
      proxy_slack: quality.proxy.slack,
      max_steps: budget.maxSteps,
      rough_steps: budget.roughSteps,
      lit_points: budget.litPoints,
      sun_steps: budget.sunSteps,
      shadow_steps: quality.shadowSteps,
      haze_steps: budget.hazeSteps,
      deck_steps: budget.deckSteps,
      field_steps: budget.fieldSteps,
    },
  };
}

/** In a panorama the sun is to light a scene. Its disc carries all its light, and is as wide as it must be for that. */
function sunDisc(request: FrameRequest, { sun, exposure }: Lights): Vec2 {
  if (!request.isPanorama) return [sun.radius, sunDiscGain];
  const pixel = pixelAngle(request);
  const light = Math.max(...sun.illuminance) * exposure.automatic * exposure.relative;
  const radius = Math.min(Math.max(sun.radius, 1.5 * pixel, Math.sqrt(light / (Math.PI * brightestSun))), widestSun);
  // The edge of the disc is a pixel wide.
  return [radius, 1 / (Math.PI * (radius ** 2 + pixel ** 2 / 12))];
}

function heightGrid({ terrain: { field } }: Surroundings, position: Vec3): Struct {
  if (!field) return { origin: [0, 0], per_cell: [0, 0], size: [1, 1], tiles: 1, highest: 0, steepest: 0 };
  const { origin, cell, tiles, highest, steepest } = field;
  const size = [field.width, field.height] as const;
  const cells = (axis: 0 | 1): number =>
    ((position[axis] - origin[axis]) / cell[axis]) % (tiles ? size[axis] : Infinity);
  return {
    origin: [cells(0), cells(1)],
    per_cell: [1 / cell[0], 1 / cell[1]],
    size,
    tiles: Number(tiles),
    highest,
    steepest,
  };
}
