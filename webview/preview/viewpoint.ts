/** Where the preview looks from, and how that holds up when the asset or the tab's shape changes. */
import { frameStorms, type Camera } from '../../engine/runtime/camera';
import type { Scene } from '../../schemas/scene';

export type Viewpoint =
  /** Follows one of the scene's cameras, so that editing it moves the view, and so do its keys. */
  | { kind: 'scene'; index: number; camera: Camera }
  /** Framed for one shape of tab. An edit does not frame again, or a change of size could not be seen. */
  | { kind: 'framed'; aspect: number; camera: Camera }
  | { kind: 'free'; camera: Camera };

/** Without the name and keys that a scene's camera has too. */
export function viewOf({ position, target, fovDegrees }: Camera): Camera {
  return { position, target, fovDegrees };
}

export function framedViewpoint(scene: Scene, time: number, aspect: number): Viewpoint {
  return { kind: 'framed', aspect, camera: frameStorms(scene, time, aspect) };
}

export function sceneViewpoint(scene: Scene, index: number): Viewpoint | undefined {
  const camera = scene.cameras[index];
  return camera && { kind: 'scene', index, camera: viewOf(camera) };
}

/** Brings a viewpoint up to date with the scene and the tab. Without one, it gives the scene's default. */
export function currentViewpoint(last: Viewpoint | undefined, scene: Scene, time: number, aspect: number): Viewpoint {
  switch (last?.kind) {
    case undefined:
      return sceneViewpoint(scene, 0) ?? framedViewpoint(scene, time, aspect);
    case 'scene':
      return sceneViewpoint(scene, last.index) ?? { kind: 'free', camera: last.camera };
    case 'framed':
      return Math.abs(aspect / last.aspect - 1) < 0.02 ? last : framedViewpoint(scene, time, aspect);
    case 'free':
      return last;
  }
}
