// Storm space: x east and y north in body radii from the axis, z as a share of the cloud layer.
// It does not turn with the wind, or lean with the tower.
import type { Vec2, Vec3 } from '../../schemas/field';
import type { Scene } from '../../schemas/scene';

export interface StormFrame {
  position: Vec2;
  radius: number;
  layer: Scene['layer'];
}

export function worldFromStorm({ position, radius, layer }: StormFrame, [x, y, z]: Vec3): Vec3 {
  return [position[0] + x * radius, position[1] + y * radius, layer.bottom + z * layer.height];
}

export function stormFromWorld({ position, radius, layer }: StormFrame, [east, north, up]: Vec3): Vec3 {
  return [(east - position[0]) / radius, (north - position[1]) / radius, (up - layer.bottom) / layer.height];
}
