/** The base image of a flow layer, and how it is brought to the layer's size. */
export const imageWhite = 0xffff;

export interface FlowImage {
  width: number;
  height: number;
  /** RGBA, 0 to `imageWhite`, a row at a time from the south. */
  texels: Uint16Array;
  fingerprint: string;
}

/** Fills `rgba` with one row of a picture. */
export type RowReader = (row: number, rgba: Float32Array) => void;

const fitted = new WeakMap<FlowImage, FlowImage>();

/** The image stretched over a square. The last size asked of each image is remembered. */
export function fitImage(image: FlowImage, side: number): FlowImage {
  const { width, height, texels } = image;
  if (width === side && height === side) return image;
  const known = fitted.get(image);
  if (known?.width === side) return known;
  const readRow: RowReader = (row, rgba) => rgba.set(texels.subarray(4 * width * row, 4 * width * (row + 1)));
  const result = {
    width: side,
    height: side,
    texels: resample(readRow, [width, height], [side, side]),
    fingerprint: `${image.fingerprint}@${side}`,
  };
  fitted.set(image, result);
  return result;
}

/**
 * Averages when it shrinks and interpolates when it grows. Directions are weighted by their speed, so that the colour
 * that a paint program leaves in transparent pixels does not bleed into the wind beside them.
 */
export function resample(readRow: RowReader, from: [number, number], [width, height]: [number, number]): Uint16Array {
  const result = new Uint16Array(4 * width * height);
  const columns = Array.from({ length: width }, (_, x) => tapsOf(x, from[0], width));
  const row = new Float32Array(4 * from[0]);
  const sums = new Float64Array(4 * from[0]);
  for (let y = 0, at = 0; y < height; y++) {
    sums.fill(0);
    for (const [source, weight] of tapsOf(y, from[1], height)) {
      readRow(source, row);
      for (let texel = 0; texel < row.length; texel += 4) {
        const speed = weight * (row[texel + 3] ?? 0);
        for (let c = texel; c < texel + 3; c++) sums[c] = (sums[c] ?? 0) + speed * (row[c] ?? 0);
        sums[texel + 3] = (sums[texel + 3] ?? 0) + speed;
      }
    }
    for (const taps of columns) {
      let [red, green, blue, speed] = [0, 0, 0, 0];
      for (const tap of taps) {
        const texel = 4 * tap[0];
        red += tap[1] * (sums[texel] ?? 0);
        green += tap[1] * (sums[texel + 1] ?? 0);
        blue += tap[1] * (sums[texel + 2] ?? 0);
        speed += tap[1] * (sums[texel + 3] ?? 0);
      }
      result[at++] = Math.round(speed > 0 ? red / speed : imageWhite / 2);
      result[at++] = Math.round(speed > 0 ? green / speed : imageWhite / 2);
      result[at++] = Math.round(speed > 0 ? blue / speed : imageWhite / 2);
      result[at++] = Math.round(speed);
    }
  }
  return result;
}

/** The source pixels under a box that is one texel wide, and at least one pixel, with the share of each. */
function tapsOf(texel: number, from: number, to: number): [source: number, weight: number][] {
  const centre = ((texel + 0.5) * from) / to;
  const half = Math.max(from / to, 1) / 2;
  const [start, end] = [Math.max(centre - half, 0), Math.min(centre + half, from)];
  return Array.from({ length: Math.ceil(end) - Math.floor(start) }, (_, index) => {
    const source = Math.floor(start) + index;
    return [source, (Math.min(source + 1, end) - Math.max(source, start)) / (end - start)];
  });
}
