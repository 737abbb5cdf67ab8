/**
 * The storm cut through its axis, across the wind, on the CPU. It follows `envelope_at` in the shaders for the body and
 * the anvil, which are what the curves shape, and leaves out the parts of `structure`.
 */
import { anvilEllipse } from '../../../engine/runtime/anvil';
import { evaluateCurve } from '../../../schemas/curve';
import { clamp } from '../../../schemas/math';
import { profileSide, type ProfileSurfaces } from '../../../schemas/paint/profile';
import type { Preset } from '../../../schemas/preset';

const anvilTopFade = 0.14;

/** Support from 0 to 1, a column at a time from the axis outward, each from the bottom of the cloud layer up. */
export interface Section {
  body: Float32Array;
  anvil: Float32Array;
}

/** 0 at the centre of the anvil and 1 on its rim, for a point this many body radii across the wind. */
function anvilDistance(preset: Preset, radius: number): number {
  const { center, axes } = anvilEllipse(preset);
  return Math.hypot(center / axes[0], radius / axes[1]);
}

/** `reach` is the radius of the last column's far side, in body radii. */
export function sectionOf(
  preset: Preset,
  surfaces: ProfileSurfaces,
  reach: number,
  columns: number,
  rows: number,
): Section {
  const { curves, shape } = preset;
  const section = { body: new Float32Array(columns * rows), anvil: new Float32Array(columns * rows) };
  const rimFade = (x: number): number => clamp((1 - x) / shape.envelopeWidth, 0, 1) ** shape.envelopeFalloff;
  for (let column = 0; column < columns; column++) {
    const radius = (reach * (column + 0.5)) / columns;
    const at = (name: keyof Preset['curves']): number => evaluateCurve(curves[name], Math.min(radius, 1));
    const [bottom, top, across, softness] = [
      at('layerBottom'),
      at('layerTop'),
      at('profileCoordinate'),
      at('bottomSoftness'),
    ];
    const coverage = at('bodyCoverage') * rimFade(radius);
    const distance = anvilDistance(preset, radius);
    const fill = preset.anvil.strength * evaluateCurve(curves.anvilFill, distance) * rimFade(2.5 * distance - 1.5);
    for (let row = 0; row < rows && top > bottom; row++) {
      const height = ((row + 0.5) / rows - bottom) / (top - bottom);
      if (height <= 0 || height >= 1) continue;
      const index = column * rows + row;
      section.body[index] =
        coverage && coverage * sample(surfaces.top, across, height) * sample(surfaces.bottom, softness, height);
      const depth = (1 - height) / preset.anvil.depth;
      if (depth < 1)
        section.anvil[index] = Math.min(fill * sample(surfaces.anvil, across, depth), (1 - height) / anvilTopFade);
    }
  }
  return section;
}

function sample(surface: Float32Array, across: number, up: number): number {
  const y = up * (profileSide - 1);
  const index = Math.floor(y) * profileSide + Math.round(across * (profileSide - 1));
  const below = surface[index] ?? 0;
  return below + ((surface[index + profileSide] ?? below) - below) * (y % 1);
}
