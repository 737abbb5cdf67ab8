import type { Vec3 } from '../schemas/field';
import { add, dot, scale, subtract } from '../engine/runtime/vector';

export interface WorldOptions {
  /** The game's axis that points at the sky. +X is east. */
  up: 'y' | 'z';
  /** Right-handed, north is −Z where Y is up and +Y where Z is. Left-handed, it is the other way. */
  leftHanded?: boolean;
  metresPerUnit?: number;
  /** Where the game's origin is in the scene. */
  origin?: Vec3;
}

export function isPoint(point: ArrayLike<number>): boolean {
  return point?.length === 3 && Array.from(point).every(Number.isFinite);
}

/** How a game's coordinates lie in the scene's, which are metres east, north and up. */
export class World {
  /** Change it when the game shifts its origin. */
  origin: Vec3;
  readonly metresPerUnit: number;
  /** Unit vectors in the game's axes. */
  readonly east: Vec3 = [1, 0, 0];
  readonly north: Vec3;
  readonly up: Vec3;

  constructor({ up, leftHanded = false, metresPerUnit = 1, origin = [0, 0, 0] }: WorldOptions) {
    if (up !== 'y' && up !== 'z') throw new TypeError('"up" must be "y" or "z".');
    if (!(metresPerUnit > 0 && metresPerUnit < Infinity)) throw new RangeError('"metresPerUnit" must be above 0.');
    const hand = leftHanded ? -1 : 1;
    this.up = up === 'y' ? [0, 1, 0] : [0, 0, 1];
    this.north = up === 'y' ? [0, 0, -hand] : [0, hand, 0];
    this.metresPerUnit = metresPerUnit;
    this.origin = origin;
  }

  /** A point of the game, in the scene. */
  toScene(point: ArrayLike<number>): Vec3 {
    if (!isPoint(point)) throw new TypeError('A point is a list of three finite numbers.');
    const given = Array.from(point) as Vec3;
    const turned: Vec3 = [dot(given, this.east), dot(given, this.north), dot(given, this.up)];
    return add(this.origin, scale(turned, this.metresPerUnit));
  }

  /** A point of the scene, such as where lightning strikes, in the game. */
  toGame(point: Vec3): Vec3 {
    const [east, north, up] = scale(subtract(point, this.origin), 1 / this.metresPerUnit);
    return add(add(scale(this.east, east), scale(this.north, north)), scale(this.up, up));
  }
}
