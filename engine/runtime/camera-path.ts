import { altitudeRange, type Camera } from './camera';
import type { Terrain } from './terrain';

export { cameraAt } from '../../schemas/scene/camera-path';

/** The camera itself if it is clear of the ground, or else one straight above it that is. */
export function aboveGround(camera: Camera, terrain: Terrain): Camera {
  const [east, north, altitude] = camera.position;
  const lowest = (terrain.heightAt(east, north) ?? 0) + altitudeRange[0];
  return altitude >= lowest ? camera : { ...camera, position: [east, north, lowest] };
}
