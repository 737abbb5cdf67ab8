import { isFor } from '../cues';
import { evaluateCurve } from '../curve';
import type { Scene, StormPlacement } from '../scene';
import { quote } from '../wording';
import type { Flag } from './rule';
import { flagUnused } from './unused';

/** The radii of the strike ring at which the height of a bolt's root is tried. */
const ringSamples = 32;

export function checkTerrain(scene: Scene, flag: Flag): void {
  const { image, size, center } = scene.terrain;
  if (!image) {
    flagUnused('terrain', ['size', 'center', 'heightRange'], 'there is no "terrain.image"', flag);
    return;
  }
  flagUnused('terrain', ['hills', 'hillShare'], '"terrain.image" gives the heights', flag);
  scene.storms.forEach((storm, index) => {
    const { enabled, strikeTimes, strikeProbability, flash } = storm.preset.lightning;
    const isCued = scene.cues.some((cue) => cue.action === 'playLightning' && isFor(cue, storm.id));
    if (!(enabled || isCued) || strikeTimes.length === 0 || strikeProbability === 0) return;
    const room = ([0, 1] as const).map((axis) => {
      const middle = storm.position[axis] + flash.center[axis] * storm.preset.shape.radius;
      return size[axis] / 2 - Math.abs(middle - center[axis]);
    });
    const beyond = strikeReach(storm, scene) - Math.min(...room);
    if (beyond <= 0) return;
    flag(
      'strikes-off-terrain',
      [`storms.${index}.position`, 'terrain.size', 'terrain.image'],
      `Lightning from ${quote(storm.id)} can strike up to ${Math.ceil(beyond)} m beyond the edge of "terrain.image", ` +
        'once its tilt is counted. Move the storm, or enlarge "terrain.size".',
    );
  });
}

/** Metres from the middle of the strike ring to the farthest foot of a bolt, over the lowest ground. */
function strikeReach({ preset }: StormPlacement, { layer }: Scene): number {
  const { flash, strikeRadius, strikeTilt } = preset.lightning;
  const [inner, outer] = strikeRadius;
  const offCenter = Math.hypot(flash.center[0], flash.center[1]);
  const reaches = Array.from({ length: ringSamples + 1 }, (_, step) => {
    const radius = inner + ((outer - inner) * step) / ringSamples;
    const heights = [Math.abs(radius - offCenter), radius + offCenter].map((fromAxis) => {
      const top = Math.min(flash.center[2], evaluateCurve(preset.curves.layerTop, fromAxis));
      return Math.max(top, evaluateCurve(preset.curves.layerBottom, fromAxis));
    });
    return radius * preset.shape.radius + strikeTilt * (layer.bottom + Math.max(...heights) * layer.height);
  });
  return Math.max(...reaches);
}
