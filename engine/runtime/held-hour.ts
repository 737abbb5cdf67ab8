import type { Scene } from '../../schemas/scene';

/** The scene with its clock stopped at an hour. With none it is the scene itself. */
export function heldAtHour(scene: Scene, hour: number | undefined): Scene {
  return hour === undefined ? scene : { ...scene, clock: { ...scene.clock, hour, hoursPerSecond: 0 } };
}
