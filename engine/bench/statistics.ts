/** The value below which `share` of the values lie, by nearest rank. */
export function percentile(values: number[], share: number): number {
  return values.toSorted((a, b) => a - b)[Math.max(Math.ceil(share * values.length) - 1, 0)] ?? NaN;
}

/** Pictures that differ by less than this score as if they differed by this much, which keeps the score finite. */
const leastError = 255 ** 2 / 1e10;

/** Peak signal-to-noise ratio in decibels over the colour channels of two RGBA byte pictures. At most 100. */
export function psnr(a: Uint8Array, b: Uint8Array): number {
  let sum = 0;
  for (let index = 0; index < a.length; index++) {
    if (index % 4 !== 3) sum += ((a[index] ?? 0) - (b[index] ?? 0)) ** 2;
  }
  return 10 * Math.log10(255 ** 2 / Math.max(sum / (0.75 * a.length), leastError));
}

/** Of RGBA bytes, 0–255, with the weights of Rec. 709. */
export function meanLuma(pixels: Uint8Array): number {
  const weights = [0.2126, 0.7152, 0.0722, 0];
  return pixels.reduce((sum, value, index) => sum + value * (weights[index % 4] ?? 0), 0) / (pixels.length / 4);
}
