import { evaluateCurve, type Curve } from '../../schemas/curve';
import { clamp, ease } from './math';

export const profileSide = 128;

/** What the three surfaces of a vertical profile are generated from. The curves run from the edge to the centre. */
export interface ProfileKey {
  topCurve: Curve;
  topFade: number;
  anvilCurve: Curve;
  bottomFade: number;
}

/** Density multipliers, 0–1, a row at a time from the foot of the "up" axis. */
export type ProfileSurfaces = Record<'top' | 'anvil' | 'bottom', Float32Array>;

const anvilFade = 0.3;

export const defaultProfile: ProfileKey = {
  topCurve: [
    [0, 0.8, 'smooth'],
    [0.3, 0.95, 'smooth'],
    [1, 1, 'smooth'],
  ],
  topFade: 0.1,
  anvilCurve: [
    [0, 0.39, 'linear'],
    [0.45, 0.5, 'smooth'],
  ],
  bottomFade: 0.1,
};

export function profileSurfaces({ topCurve, topFade, anvilCurve, bottomFade }: ProfileKey): ProfileSurfaces {
  return {
    top: surface((across) => solidUntil(evaluateCurve(topCurve, across), topFade)),
    anvil: surface((across) => solidUntil(evaluateCurve(anvilCurve, across), anvilFade)),
    bottom: surface((softness) => (height) => ease(height / Math.max(bottomFade * softness, 1e-6))),
  };
}

function solidUntil(limit: number, fade: number): (up: number) => number {
  return (up) => clamp((limit - up) / fade, 0, 1);
}

function surface(columnAt: (across: number) => (up: number) => number): Float32Array {
  const values = new Float32Array(profileSide * profileSide);
  for (let x = 0; x < profileSide; x++) {
    const column = columnAt(x / (profileSide - 1));
    for (let y = 0; y < profileSide; y++) values[y * profileSide + x] = column(y / (profileSide - 1));
  }
  return values;
}
