/** The storm's body and anvil, cut through its axis across the wind, as a picture. */
import { draw } from '../../../engine/runtime/random';
import { StormSection } from '../../../engine/runtime/storm-section';
import { clamp, ease } from '../../../schemas/math';
import type { ProfileSurfaces } from '../../../schemas/paint/profile';
import type { Preset } from '../../../schemas/preset';

/** Of one half. */
export const [columns, rows] = [128, 128];

/** Support from 0 to 1, a column at a time from the axis outward, each from the bottom of the cloud layer up. */
export interface Section {
  body: Float32Array;
  anvil: Float32Array;
}

/** `reach` is the radius of the last column's far side, in body radii. */
export function sectionOf(preset: Preset, surfaces: ProfileSurfaces, reach: number): Section {
  const storm = new StormSection(preset);
  const mix: [ProfileSurfaces, number][] = [[surfaces, 1]];
  const section = { body: new Float32Array(columns * rows), anvil: new Float32Array(columns * rows) };
  for (let column = 0; column < columns; column++) {
    const radius = (reach * (column + 0.5)) / columns;
    const [curves, fill] = [storm.column(radius, radius), storm.anvilFill(0, radius)];
    for (let row = 0; row < rows; row++) {
      const height = (row + 0.5) / rows;
      const { body, anvil, roof } = storm.supports(curves, height, height, mix);
      section.body[column * rows + row] = body;
      section.anvil[column * rows + row] = Math.min(fill * anvil, roof);
    }
  }
  return section;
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
