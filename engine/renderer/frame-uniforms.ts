import type { Vec3 } from '../../schemas/field';
import { viewNames } from '../../schemas/preview-options';
import { radians } from '../runtime/math';
import { sunIlluminance } from '../runtime/sun';
import { basisAlong, scale, subtract } from '../runtime/vector';
import type { Sampling } from './accumulation';
import type { Frame } from './frame';
import type { FrameRequest } from './frame-request';
import type { FrameShape } from './frame-shape';
import type { Struct } from './gpu/struct-buffer';
import { landPeriod } from './passes/land-pass';

/** cd/m²: brighter than a real moonless sky, so that a storm can still be worked on at night. */
const airglow: Vec3 = [0.007, 0.0105, 0.02];

/** The shader's `Frame`. The response to lightning is sampled where the cloud is, and only weighted in its own way. */
export function frameUniforms(
  { request, model, storms }: Frame,
  previous: FrameRequest,
  shape: FrameShape,
  sampling: Sampling,
  ofResponse: Sampling,
): Struct {
  const { position } = request.camera;
  const { sun, exposure } = model;
  const { quality } = shape;
  const sunBearing = Math.atan2(sun[1], sun[0]);
  return {
    camera: cameraAxes(request),
    previous_camera: cameraAxes(previous),
    camera_travel: subtract(position, previous.camera.position),
    altitude: position[2],
    sun,
    sun_illuminance: scale(sunIlluminance, exposure.automatic),
    sun_bearing: [Math.cos(sunBearing), Math.sin(sunBearing)],
    land_origin: [position[0] % landPeriod, position[1] % landPeriod],
    airglow: scale(airglow, exposure.automatic),
    exposure: exposure.relative,
    size: shape.size,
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
    quality: {
      fine_step: quality.fineStep,
      step_growth: quality.stepGrowth,
      coarse_step: quality.coarseStep,
      max_steps: quality.maxSteps,
      second_point_gap: sampling.isAtRest ? 0 : quality.secondPointGap,
      shadow_steps: quality.shadowSteps,
      haze_steps: quality.hazeSteps,
    },
  };
}

function cameraAxes({ camera, width, height }: FrameRequest): Struct {
  const { forward, right, up } = basisAlong(subtract(camera.target, camera.position));
  const halfHeight = Math.tan(radians(camera.fovDegrees) / 2);
  return { forward, right: scale(right, (halfHeight * width) / height), up: scale(up, halfHeight) };
}
