export function clamp(value: number, low: number, high: number): number {
  return Math.min(Math.max(value, low), high);
}

/** Hermite easing of a value that is clamped to 0–1 first. */
export function ease(value: number): number {
  const t = clamp(value, 0, 1);
  return t * t * (3 - 2 * t);
}

/** `from` at a share of 0, and `to` at 1. */
export function lerp(from: number, to: number, share: number): number {
  return from + (to - from) * share;
}

/** From 0 up to `period`, for negative values too. */
export function modulo(value: number, period: number): number {
  const rest = value % period;
  return rest < 0 ? (rest + period) % period : rest;
}
