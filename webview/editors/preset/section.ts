/**
 * The storm cut through its axis, across the wind, on the CPU. It follows `envelope_at` in the shaders for the body and
 * the anvil, which are what the curves shape, and leaves out the parts of `structure`.
 */
import { anvilEllipse } from '../../../engine/runtime/anvil';
import { draw } from '../../../engine/runtime/random';
import { evaluateCurve } from '../../../schemas/curve';
import { clamp, ease } from '../../../schemas/math';
import { profileSide, type ProfileSurfaces } from '../../../schemas/paint/profile';
import type { Preset } from '../../../schemas/preset';

/** Of one half. */
export const [columns, rows] = [128, 128];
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
export function sectionOf(preset: Preset, surfaces: ProfileSurfaces, reach: number): Section {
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

let billows: Float32Array | undefined;

/** Three octaves of folded value noise over the whole picture, from 0 in a crease to about 1 on a billow. */
function makeBillows(): Float32Array {
  const values = new Float32Array(2 * columns * rows);
  const lattice = Float32Array.from({ length: 64 * 64 }, (_, index) => 2 * draw(1, index) - 1);
  for (const [cell, weight] of [
    [21, 1.1],
    [10, 0.65],
    [5.2, 0.35],
  ] as const) {
    // Each octave is turned, or its creases would line up like bricks.
    const [cos, sin] = [Math.cos(cell) / cell, Math.sin(cell) / cell];
    for (let index = 0; index < values.length; index++) {
      const column = index % (2 * columns);
      const row = Math.floor(index / (2 * columns));
      const x = 64 + column * cos + row * sin;
      const y = 64 + row * cos - column * sin;
      const corner = (Math.floor(y) * 64 + Math.floor(x)) % (lattice.length - 65);
      const across = ease(x % 1);
      const down = ease(y % 1);
      const above = (lattice[corner] ?? 0) * (1 - across) + (lattice[corner + 1] ?? 0) * across;
      const below = (lattice[corner + 64] ?? 0) * (1 - across) + (lattice[corner + 65] ?? 0) * across;
      values[index] = (values[index] ?? 0) + weight * Math.min(Math.abs(above + (below - above) * down), 0.55);
    }
  }
  return values;
}

/**
 * RGBA for both halves, the top row first. As in the renderer, support is the share of a noise that survives, and here
 * it also shows as a faint veil where none does. The anvil is bluer than the body.
 */
export function paintCloud({ body, anvil }: Section, pixels: Uint8ClampedArray): void {
  billows ??= makeBillows();
  for (let index = 0; index < billows.length; index++) {
    const x = index % (2 * columns);
    const row = rows - 1 - Math.floor(index / (2 * columns));
    const at = (x < columns ? columns - 1 - x : x - columns) * rows + row;
    const inBody = body[at] ?? 0;
    const inAnvil = anvil[at] ?? 0;
    const support = Math.max(inBody, inAnvil);
    const billow = billows[index] ?? 0;
    const cover = clamp(5 * (support - 0.5 * Math.max(1 - billow, 0.1)), 0, 1);
    const ice = inAnvil / (inAnvil + inBody + 1e-6);
    const shade = 0.5 + (0.22 * row) / rows + 0.2 * support + 0.1 * billow;
    pixels[4 * index] = shade * (255 - 60 * ice);
    pixels[4 * index + 1] = shade * (255 - 28 * ice);
    pixels[4 * index + 2] = shade * 235 + 20;
    pixels[4 * index + 3] = 255 * (0.8 * cover + 0.2 * Math.min(4 * support, 1));
  }
}
