/** From a key of a vertical profile to its three surfaces. */
import { evaluateCurve } from '../curve';
import { fingerprint } from '../fingerprint';
import { clamp, ease } from '../math';
import { paintableSurfaces, profileSide, type PaintableSurface, type ProfileKey } from '../profile';
import { Canvas, flood } from './canvas';

export { profileSide };

/** Density multipliers, 0–1, a row at a time from the foot of the "up" axis. */
export type ProfileSurfaces = Record<PaintableSurface | 'bottom', Float32Array>;

const anvilFade = 0.3;
const narrowestFade = 1e-6;
const grid = { side: profileSide, scale: profileSide - 1, shift: 0 };

/**
 * Paint is kept apart from the curves, as the density that it adds (red) and the share of the generated surface that
 * it lets through (green). Changing a curve therefore replays nothing.
 */
export class ProfilePainter {
  private readonly canvases: Partial<Record<PaintableSurface, Canvas>> = {};
  private last: { key: string; surfaces: ProfileSurfaces } | undefined;

  /** The same object for as long as the surfaces stay the same. It is never written to afterwards. */
  paint({ topCurve, topFade, anvilCurve, bottomFade, strokes }: ProfileKey): ProfileSurfaces {
    const key = fingerprint([topCurve, topFade, anvilCurve, bottomFade, strokes]);
    if (this.last?.key === key) return this.last.surfaces;
    const surfaces = {
      top: surface((across) => solidUntil(evaluateCurve(topCurve, across), topFade)),
      anvil: surface((across) => solidUntil(evaluateCurve(anvilCurve, across), anvilFade)),
      bottom: surface((softness) => (height) => ease(height / Math.max(bottomFade * softness, narrowestFade))),
    };
    for (const [index, name] of strokes.count > 0 ? paintableSurfaces.entries() : []) {
      const canvas = (this.canvases[name] ??= new Canvas(grid, index, (texels) => flood(texels, [0, 1, 0, 0])));
      canvas.paint(strokes);
      cover(surfaces[name], canvas.texels);
    }
    this.last = { key, surfaces };
    return surfaces;
  }
}

function cover(densities: Float32Array, paint: Float32Array): void {
  for (let index = 0; index < densities.length; index++) {
    densities[index] = Math.min((paint[4 * index] ?? 0) + (paint[4 * index + 1] ?? 0) * (densities[index] ?? 0), 1);
  }
}

function solidUntil(limit: number, fade: number): (up: number) => number {
  return (up) => clamp((limit - up) / Math.max(fade, narrowestFade), 0, 1);
}

function surface(columnAt: (across: number) => (up: number) => number): Float32Array {
  const values = new Float32Array(profileSide * profileSide);
  for (let x = 0; x < profileSide; x++) {
    const column = columnAt(x / (profileSide - 1));
    for (let y = 0; y < profileSide; y++) values[y * profileSide + x] = column(y / (profileSide - 1));
  }
  return values;
}
