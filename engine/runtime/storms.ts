import type { Vec2 } from '../../schemas/field';
import type { StormPlacement } from '../../schemas/scene';

export function positionAt({ position, velocity }: StormPlacement, time: number): Vec2 {
  return [position[0] + velocity[0] * time, position[1] + velocity[1] * time];
}
