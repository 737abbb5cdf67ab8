/** Ground from a height image. Its corner pixels lie on the corners of the ground that it covers. */
import type { Vec2 } from '../../schemas/field';
import { lerp } from '../../schemas/math';
import { imageWhite, type FlowImage } from '../../schemas/paint/image';
import { clamp, ease } from './math';
import type { HeightGrid } from './terrain-field';

/** A smaller image gets samples between its pixels, so that its rim has room to run down. */
const fewestCells = 128;
/** The rim is this many times as wide as the edge is high, up to a share of the shorter side. */
const rim = { run: 5, widest: 0.1 };

export function reliefOf(image: FlowImage, size: Vec2, center: Vec2, [black, white]: Vec2): HeightGrid {
  const [width, height] = [samplesFor(image.width), samplesFor(image.height)];
  const { texels } = image;
  // Transparent pixels, which is how maps mark missing data, lie on the plain.
  const pixel = (index: number): number =>
    (lerp(black, white, (texels[4 * index] ?? 0) / imageWhite) * (texels[4 * index + 3] ?? 0)) / imageWhite;
  const between = (index: number, share: number): number =>
    share > 0 ? lerp(pixel(index), pixel(index + 1), share) : pixel(index);

  const heights = new Float32Array(width * height);
  for (let row = 0, at = 0; row < height; row++) {
    const y = (row * (image.height - 1)) / (height - 1);
    const up = y - Math.floor(y);
    for (let column = 0; column < width; column++) {
      const x = (column * (image.width - 1)) / (width - 1);
      const index = Math.floor(y) * image.width + Math.floor(x);
      const south = between(index, x - Math.floor(x));
      heights[at++] = up > 0 ? lerp(south, between(index + image.width, x - Math.floor(x)), up) : south;
    }
  }
  const origin: Vec2 = [center[0] - size[0] / 2, center[1] - size[1] / 2];
  const cell: Vec2 = [size[0] / (width - 1), size[1] / (height - 1)];
  const grid = { width, height, heights, origin, cell, tiles: false };
  lowerRim(grid, Math.min(...size));
  return grid;
}

/** Every pixel falls on a sample. */
function samplesFor(pixels: number): number {
  const cells = Math.max(pixels - 1, 1);
  return cells * Math.ceil(fewestCells / cells) + 1;
}

/** Runs the ground down to the plain at the edge. An image that is at 0 all round is left as it is. */
function lowerRim({ width, height, heights, cell }: HeightGrid, shorterSide: number): void {
  let edge = 0;
  for (let x = 0; x < width; x++) edge = Math.max(edge, heights[x] ?? 0, heights[heights.length - 1 - x] ?? 0);
  for (let y = 0; y < height; y++) edge = Math.max(edge, heights[y * width] ?? 0, heights[(y + 1) * width - 1] ?? 0);
  if (edge === 0) return;
  const run = clamp(rim.run * edge, 0, rim.widest * shorterSide);
  const ramp = (count: number, step: number): Float32Array =>
    new Float32Array(count).map((_, index) => ease((Math.min(index, count - 1 - index) * step) / run));
  const across = ramp(width, cell[0]);
  ramp(height, cell[1]).forEach((share, row) => {
    for (let x = 0, at = row * width; x < width; x++, at++) heights[at] = (heights[at] ?? 0) * share * (across[x] ?? 0);
  });
}
