import assert from 'node:assert/strict';
import { decode } from 'fast-png';

export interface Picture {
  width: number;
  height: number;
  /** From 0 to 1, a pixel each. */
  brightness: number[];
}

export function pictureOf(png: Uint8Array): Picture {
  const { width, height, channels, data } = decode(png);
  const brightness = Array.from({ length: width * height }, (_, pixel) => {
    const [red = 0, green = 0, blue = 0] = data.subarray(pixel * channels, pixel * channels + 3);
    return (red + green + blue) / 765;
  });
  return { width, height, brightness };
}

const meanOf = (values: number[]): number => values.reduce((sum, value) => sum + value, 0) / values.length;

/** In the opacity view, this is the share of the picture that cloud covers. */
export const meanBrightness = ({ brightness }: Picture): number => meanOf(brightness);

export function contrast({ brightness }: Picture): number {
  const mean = meanOf(brightness);
  return meanOf(brightness.map((value) => Math.abs(value - mean)));
}

/** The mean difference in brightness, from 0 to 1. */
export function difference(a: Picture, b: Picture): number {
  assert.deepEqual([a.width, a.height], [b.width, b.height]);
  return meanOf(a.brightness.map((value, pixel) => Math.abs(value - (b.brightness[pixel] ?? 0))));
}
