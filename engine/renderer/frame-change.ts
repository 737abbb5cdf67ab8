import type { Camera } from '../runtime/camera';
import { radians } from '../runtime/math';
import { subtract, zenith } from '../runtime/vector';
import type { Change } from './accumulation';
import type { ActiveFlash } from './flashes';
import { travelOf, type Frame } from './frame';
import { sharesOf } from './lightning-uniforms';

/** Past these in one frame, little of the history would still be right. */
const longestTurn = radians(12);
const longestMoveShare = 0.3;
const longestSkyTurn = radians(3);
const longestSeconds = 20;

/** For the cloud layer, which lightning is no part of. */
export function cloudChange(previous: Frame | undefined, { request, model, surroundings, storms }: Frame): Change {
  if (previous?.model.key !== model.key) return 'cut';
  const before = previous.request;
  if ((['width', 'height', 'quality', 'view', 'backdrop'] as const).some((key) => before[key] !== request[key]))
    return 'cut';

  const move = cameraMove(before.camera, request.camera);
  if (move > longestMoveShare || storms.some(({ stirred }) => stirred > longestTurn)) return 'cut';
  const seconds = Math.abs(request.time - before.time);
  const isWorldMoving =
    surroundings.skyTurned > 0 || surroundings.hasWeatherChanged || (surroundings.hasCloudscape && seconds > 0);
  if (surroundings.skyTurned > longestSkyTurn || (isWorldMoving && seconds > longestSeconds)) return 'cut';
  const isAnimating = storms.some((storm) => storm.stirred > 0 || (storm.isShown && travelOf(storm).some(Boolean)));
  return isAnimating || isWorldMoving || move > 0 || request.depth !== before.depth ? 'motion' : 'none';
}

/** For the cloud's response to lightning, given the change in the cloud. A change of pulse alone is none. */
export function responseChange(previous: Frame | undefined, { flashes }: Frame, ofCloud: Change): Change {
  const differ = (keyOf: (flashes: ActiveFlash[]) => unknown[]): boolean =>
    keyOf(flashes).join() !== keyOf(previous?.flashes ?? []).join();
  if (differ((all) => all.map(({ storm, center, lamp }) => [storm.id, center, lamp?.seed]))) return 'cut';
  const isReweighted = differ((all) => Object.values(sharesOf(all)).map(({ shares }) => shares));
  return ofCloud === 'none' && isReweighted ? 'motion' : ofCloud;
}

/** Whether what is drawn over the cloud layer is as it was: the lightning, the rain and the snow. */
export function isSteady(previous: Frame | undefined, frame: Frame): boolean {
  const levels = (of: Frame | undefined): string | undefined =>
    of?.flashes.map(({ pulse, bolts }) => [pulse, bolts.map(({ age }) => age)]).join();
  return (
    levels(previous) === levels(frame) && (frame.falls.length === 0 || frame.request.time === previous?.request.time)
  );
}

/** The largest of the camera's changes, each as a share of its distance to its target or of its field of view. */
function cameraMove(from: Camera, to: Camera): number {
  const reach = Math.max(Math.hypot(...subtract(to.target, to.position)), 1);
  return Math.max(
    Math.hypot(...subtract(to.position, from.position)) / reach,
    Math.hypot(...subtract(to.target, from.target)) / reach,
    Math.abs(to.fovDegrees / from.fovDegrees - 1),
    Math.abs((to.aspect ?? 1) / (from.aspect ?? 1) - 1),
    Math.hypot(...subtract(to.up ?? zenith, from.up ?? zenith)),
    Math.hypot(...[0, 1].map((axis) => (to.shift?.[axis] ?? 0) - (from.shift?.[axis] ?? 0))),
  );
}
