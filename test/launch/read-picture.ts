import { oiiotool } from '../../scripts/setup/readers.mjs';

export interface ReadPicture {
  width: number;
  height: number;
  channels: number;
  /** Top row first, as they are stored: a PNG's are 0–1, with straight alpha. */
  values: Float32Array;
}

/** Reads a picture with OpenImageIO. Values have nine decimal places. */
export function readPicture(file: string): ReadPicture {
  const text = oiiotool('--no-autopremult', '--dumpdata', file);
  const [, width = 0, height = 0, channels = 0] = /(\d+) x +(\d+), (\d) channel/.exec(text)?.map(Number) ?? [];
  const pixels = [...text.matchAll(/Pixel \(\d+, \d+\): (?:.*\()?([^()\n]+)/g)];
  return {
    width,
    height,
    channels,
    values: Float32Array.from(
      pixels.flatMap(([, all = '']) => all.trim().split(' ')),
      Number,
    ),
  };
}
