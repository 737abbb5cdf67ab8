import { radians } from '../runtime/math';
import type { Camera } from '../runtime/camera';
import { subtract } from '../runtime/vector';
import type { Change } from './accumulation';
import type { FrameRequest } from './frame-request';
import type { SceneModel } from './scene-model';

export interface Frame {
  request: FrameRequest;
  model: SceneModel;
}

/** Past these in one frame, little of the history would still be right. */
const longestTurn = radians(12);
const longestMoveShare = 0.3;

export function changeBetween(previous: Frame | undefined, { request, model }: Frame): Change {
  if (previous?.model.key !== model.key) return 'cut';
  const before = previous.request;
  if ((['width', 'height', 'quality', 'view'] as const).some((key) => before[key] !== request[key])) return 'cut';

  const seconds = Math.abs(request.time - before.time);
  const move = cameraMove(before.camera, request.camera);
  if (move > longestMoveShare || model.storms.some((storm) => storm.fastestRate * seconds > longestTurn)) return 'cut';
  const isAnimating = seconds > 0 && model.storms.some((storm) => storm.isAnimated);
  return isAnimating || move > 0 ? 'motion' : 'none';
}

/** The largest of the camera's changes, each as a share of its distance to its target or of its field of view. */
function cameraMove(from: Camera, to: Camera): number {
  const reach = Math.max(Math.hypot(...subtract(to.target, to.position)), 1);
  return Math.max(
    Math.hypot(...subtract(to.position, from.position)) / reach,
    Math.hypot(...subtract(to.target, from.target)) / reach,
    Math.abs(to.fovDegrees / from.fovDegrees - 1),
  );
}
