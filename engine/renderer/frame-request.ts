import type { QualityName, ViewName } from '../../schemas/preview-options';
import type { Scene } from '../../schemas/scene';
import type { Camera } from '../runtime/camera';

/** Everything that a picture depends on. */
export interface FrameRequest {
  /** Never changed in place: the renderer looks into a scene only when it is handed another object. */
  scene: Scene;
  /** Seconds. */
  time: number;
  camera: Camera;
  width: number;
  height: number;
  quality: QualityName;
  view: ViewName;
}
