/** Draws scenes from known places, as pictures whose pixels know where in the world they are. */
import type { FrameRequest } from '../../engine/renderer/renderer';
import type { Camera } from '../../engine/runtime/camera';
import type { Vec3 } from '../../schemas/field';
import type { Scene } from '../../schemas/scene';
import { session } from './harness';
import type { Picture } from './measure';

export type Shot = Partial<Omit<FrameRequest, 'scene'>>;

/** A camera that shows `reach` metres above and below its target. */
export function aimed(position: Vec3, target: Vec3, reach: number): Camera {
  const distance = Math.hypot(position[0] - target[0], position[1] - target[1], position[2] - target[2]);
  return { position, target, fovDegrees: (360 / Math.PI) * Math.atan(reach / distance) };
}

/** Straight down. A pixel's x and y are metres east and north, at this altitude. */
export const fromAbove = (reach = 8000, altitude = 6000): Camera => aimed([0, 0, 100_000], [0, 0, altitude], reach);

/** Level. A pixel's x and y are metres east and altitude, in the plane through the origin. */
export const fromSouth = (reach = 8000): Camera => aimed([0, -60_000, 6000], [0, 0, 6000], reach);

export const fromGround: Camera = { position: [0, -25_000, 50], target: [0, 0, 5000], fovDegrees: 45 };

export function requestFor(scene: Scene, shot: Shot = {}): FrameRequest {
  return { scene, time: 0, camera: fromGround, width: 48, height: 48, quality: 'low', view: 'final', ...shot };
}

/** The converged picture in linear light. */
export async function look(scene: Scene | Promise<Scene>, shot: Shot = {}): Promise<Picture> {
  const request = requestFor(await scene, shot);
  const { renderer } = await session();
  const floats = new Float32Array((await renderer.renderStill(request, 'linear')).buffer);
  const { width, height, camera } = request;
  const [east, north, up] = camera.target.map((value, axis) => value - (camera.position[axis] ?? 0)) as Vec3;
  const metresPerPixel = (2 * Math.hypot(east, north, up) * Math.tan((camera.fovDegrees * Math.PI) / 360)) / height;
  const middleY = camera.target[east === 0 && north === 0 ? 1 : 2];
  return Array.from({ length: width * height }, (_, index) => {
    const [red = NaN, green = NaN, blue = NaN] = floats.subarray(4 * index, 4 * index + 3);
    const x = camera.target[0] + ((index % width) + 0.5 - width / 2) * metresPerPixel;
    const y = middleY - (Math.floor(index / width) + 0.5 - height / 2) * metresPerPixel;
    return { x, y, radius: Math.hypot(x, y), red, green, blue, value: (red + green + blue) / 3 };
  });
}

export function opacity(scene: Scene | Promise<Scene>, camera: Camera, shot: Shot = {}): Promise<Picture> {
  return look(scene, { camera, view: 'opacity', ...shot });
}
