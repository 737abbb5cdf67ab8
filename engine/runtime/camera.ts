import type { Vec2, Vec3 } from '../../schemas/field';
import type { Scene } from '../../schemas/scene';
import { cameraAt } from '../../schemas/scene/camera-path';
import { clamp, radians } from './math';
import { boxAround, framedReach } from './storm-extent';
import { timelineOf } from './timeline';
import { add, subtract } from './vector';

/** Metres east, north and above the ground. `fovDegrees` is vertical. */
export interface Camera {
  position: Vec3;
  target: Vec3;
  fovDegrees: number;
  /** Rolls the picture so that this points up in it. Straight up by default. */
  up?: Vec3;
  /** Moves the picture right and up from the camera's axis, as shares of its width and height, as a shift lens does. */
  shift?: Vec2;
  /** The width of the view over its height. By default the picture's, so that pixels are square. */
  aspect?: number;
}

/** `EARTH_RADIUS` in the shaders matches it. */
export const earthRadius = 6_360_000;
export const altitudeRange = [1, 200_000] as const;
export const steepestPitch = radians(89);

const framing = { fovDegrees: 42, bearing: radians(182), altitude: 60, margin: 1.05 };

/** The scene's first camera, or else one that frames its storms. */
export function defaultCamera(scene: Scene, time: number, aspect: number): Camera {
  const [first] = scene.cameras;
  return first ? cameraAt(first, time) : frameStorms(scene, time, aspect);
}

/** A camera south of the storms that shows all but their plumes. It leaves the ground only to see over the horizon. */
export function frameStorms(scene: Scene, time: number, aspect: number): Camera {
  const top = scene.layer.bottom + scene.layer.height;
  const storms = timelineOf(scene).tracks.flatMap((track) => (track.isEverShown ? track.stateAt(time) : []));
  const corners = storms.flatMap((storm): Vec3[] => {
    const [x, y] = storm.position;
    const reach = framedReach(storm.preset, scene.layer);
    return [
      [x - reach, y - reach, 0],
      [x + reach, y + reach, top],
    ];
  });
  const { low, high } = boxAround(corners.length > 0 ? corners : [[0, 0, top]]);
  const reach = Math.max(high[0] - low[0], high[1] - low[1]) / 2;
  const halfHeight = Math.tan(radians(framing.fovDegrees) / 2);
  const toFitWidth = reach * Math.hypot(1, 1 / (halfHeight * aspect));
  const toFitHeight = top / (1.7 * halfHeight) + 0.5 * reach;
  const distance = framing.margin * Math.max(toFitWidth, toFitHeight);

  const [x, y] = [(low[0] + high[0]) / 2, (low[1] + high[1]) / 2];
  const overHorizon = distance ** 2 / (2 * earthRadius) - 0.2 * scene.layer.bottom;
  const altitude = clamp(overHorizon, framing.altitude, altitudeRange[1]);
  return {
    position: [x + distance * Math.sin(framing.bearing), y + distance * Math.cos(framing.bearing), altitude],
    // However narrow the picture is, the horizon stays low in it.
    target: [x, y, Math.min(Math.max(0.5 * top, 0.55 * halfHeight * distance), 1.5 * top)],
    fovDegrees: framing.fovDegrees,
  };
}

/** Swings a camera about its target: anticlockwise from above by `yawDegrees`, upward by `pitchDegrees`. */
export function orbitCamera(camera: Camera, yawDegrees: number, pitchDegrees: number): Camera {
  const [x, y, z] = subtract(camera.position, camera.target);
  const distance = Math.hypot(x, y, z);
  if (distance === 0) return camera;
  const yaw = Math.atan2(y, x) + radians(yawDegrees);
  const pitchAt = (altitude: number): number => Math.asin(clamp((altitude - camera.target[2]) / distance, -1, 1));
  const wanted = clamp(Math.asin(z / distance) + radians(pitchDegrees), -steepestPitch, steepestPitch);
  const pitch = clamp(wanted, pitchAt(altitudeRange[0]), pitchAt(altitudeRange[1]));
  const level = distance * Math.cos(pitch);
  const position = add(camera.target, [level * Math.cos(yaw), level * Math.sin(yaw), distance * Math.sin(pitch)]);
  position[2] = pitchDegrees === 0 ? camera.position[2] : clamp(position[2], ...altitudeRange);
  return { ...camera, position };
}
