export { clamp, ease } from '../../schemas/math';

export function radians(degrees: number): number {
  return (degrees * Math.PI) / 180;
}

/** Degrees clockwise from north, from 0 up to 360. */
export function bearingOf(east: number, north: number): number {
  return (Math.atan2(east, north) / radians(1) + 360) % 360;
}
