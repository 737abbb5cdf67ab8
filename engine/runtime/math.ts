export { clamp, ease } from '../../schemas/math';

export function radians(degrees: number): number {
  return (degrees * Math.PI) / 180;
}
