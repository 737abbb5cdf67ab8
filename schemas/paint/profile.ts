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
  private bare: { key: string; surfaces: ProfileSurfaces } | undefined;
  private last: { key: string; surfaces: ProfileSurfaces } | undefined;

  /** The same object for as long as the surfaces stay the same. It is never written to afterwards. */
  paint(profileKey: ProfileKey): ProfileSurfaces {
    const { topCurve, topFade, anvilCurve, bottomFade, strokes } = profileKey;
    const bareKey = fingerprint([topCurve, topFade, anvilCurve, bottomFade]);
    if (this.bare?.key !== bareKey) this.bare = { key: bareKey, surfaces: generated(profileKey) };
    if (strokes.count === 0) return this.bare.surfaces;
    const key = bareKey + strokes.fingerprint;
    if (this.last?.key === key) return this.last.surfaces;
    const surfaces = { ...this.bare.surfaces };
    for (const [index, name] of paintableSurfaces.entries()) {
      const canvas = (this.canvases[name] ??= new Canvas(grid, index, (texels) => flood(texels, [0, 1, 0, 0])));
      canvas.paint(strokes);
      surfaces[name] = covered(surfaces[name], canvas.texels);
    }
    this.last = { key, surfaces };
    return surfaces;
  }
}

function generated({ topCurve, topFade, anvilCurve, bottomFade }: ProfileKey): ProfileSurfaces {
  return {
    top: surface((across) => solidUntil(evaluateCurve(topCurve, across), topFade)),
    anvil: surface((across) => solidUntil(evaluateCurve(anvilCurve, across), anvilFade)),
    bottom: surface((softness) => (height) => ease(height / Math.max(bottomFade * softness, narrowestFade))),
  };
}

function covered(bare: Float32Array, paint: Float32Array): Float32Array {
  const densities = new Float32Array(bare.length);
  for (let index = 0; index < bare.length; index++) {
    densities[index] = Math.min((paint[4 * index] ?? 0) + (paint[4 * index + 1] ?? 0) * (bare[index] ?? 0), 1);
  }
  return densities;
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
