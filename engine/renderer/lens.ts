/** How a request's pixels map to directions. */
import type { Vec2, Vec3 } from '../../schemas/field';
import { radians } from '../runtime/math';
import { basisAlong, dot, scale, subtract } from '../runtime/vector';
import type { FrameRequest } from './frame-request';

/** The shader's `CameraAxes`. */
export type CameraAxes = Record<'forward' | 'right' | 'up', Vec3> & { center: Vec2 };

/** The field of view for which glows are sized in a panorama. */
const usualFov = radians(42);

export function wholeSize({ tile, width, height }: FrameRequest): Vec2 {
  return tile?.wholeSize ?? [width, height];
}

export function cameraAxes(request: FrameRequest): CameraAxes {
  const { camera, tile, isPanorama } = request;
  const [width, height] = wholeSize(request);
  const [left, top] = tile?.corner ?? [0, 0];
  const [across, upward] = camera.shift ?? [0, 0];
  const center: Vec2 = [width * (0.5 - across) - left, height * (0.5 + upward) - top];
  const { forward, right, up } = basisAlong(subtract(camera.target, camera.position), camera.up);
  if (isPanorama) return { forward, right, up, center };
  const halfHeight = Math.tan(radians(camera.fovDegrees) / 2);
  const halfWidth = halfHeight * (camera.aspect ?? width / height);
  return { forward, right: scale(right, halfWidth), up: scale(up, halfHeight), center };
}

/** Radians across a pixel in the middle of the picture. */
export function pixelAngle(request: FrameRequest): number {
  const span = request.isPanorama ? Math.PI : 2 * Math.tan(radians(request.camera.fovDegrees) / 2);
  return span / wholeSize(request)[1];
}

/** The members of the shader's `Frame` that tell of the whole picture. */
export function lensUniforms(request: FrameRequest): Record<string, number | Vec2> {
  return {
    whole_size: wholeSize(request),
    corner: request.tile?.corner ?? [0, 0],
    pixel_angle: pixelAngle(request),
    lens_height: request.isPanorama ? usualFov / pixelAngle(request) : wholeSize(request)[1],
    is_panorama: Number(request.isPanorama ?? false),
  };
}

/** The least and the most x, and the same for y, in the pixels that are drawn. */
type Box = [Vec2, Vec2];

/**
 * Gives the boxes that a ball, placed in metres from the camera, may show in. There are none if it is outside the whole
 * picture, and in a panorama there is one for each time that it repeats.
 */
export function ballsInView(request: FrameRequest): (position: Vec3, radius: number) => Box[] {
  const { forward, right, up, center } = cameraAxes(request);
  const [across, down] = [scale(right, 1 / Math.hypot(...right)), scale(up, -1 / Math.hypot(...up))];
  const [width, height] = wholeSize(request);
  const [left, top] = request.tile?.corner ?? [0, 0];
  const perRow = 1 / pixelAngle(request);
  const perColumn = (perRow * width) / height / (request.camera.aspect ?? width / height);
  const columns = (low: number, high: number): Vec2 => [low * perColumn + center[0], high * perColumn + center[0]];
  const rows = (low: number, high: number): Vec2 => [low * perRow + center[1], high * perRow + center[1]];
  const unseen: Box[] = [];
  return (position, radius) => {
    const x = dot(position, across);
    const y = dot(position, down);
    const depth = dot(position, forward);
    if (request.isPanorama) {
      const level = Math.hypot(x, depth);
      const around = (middle: number, distance: number): Vec2 => {
        const half = radius < distance ? Math.asin(radius / distance) : Math.PI;
        return [middle - half, middle + half];
      };
      const latitudes = rows(...around(Math.atan2(y, level), Math.hypot(y, level)));
      return [-2, 0, 2].map((turn) => [columns(...around(Math.atan2(x, depth) + turn * Math.PI, level)), latitudes]);
    }
    const far = depth + radius;
    if (far <= 0) return unseen;
    const near = Math.max(depth - radius, 1e-3);
    const wide = columns((x - radius) / (x < radius ? near : far), (x + radius) / (x > -radius ? near : far));
    if (wide[1] + left < 0 || wide[0] + left > width) return unseen;
    const tall = rows((y - radius) / (y < radius ? near : far), (y + radius) / (y > -radius ? near : far));
    return tall[1] + top < 0 || tall[0] + top > height ? unseen : [[wide, tall]];
  };
}
