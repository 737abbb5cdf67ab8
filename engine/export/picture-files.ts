import { encode } from 'fast-png';
import { writeExr } from 'hdrify';
import type { Encoding } from '../renderer/passes/composite-pass';

export interface PictureFormat {
  /** What to ask the renderer for. */
  encoding: Encoding;
  encode(pixels: Uint8Array<ArrayBuffer>, width: number, height: number): Uint8Array;
}

/** By file extension. */
export const pictureFormats = {
  '.png': { encoding: 'display', encode: (data, width, height) => encode({ width, height, data }) },
  '.exr': {
    encoding: 'linear',
    encode: (pixels, width, height) =>
      writeExr({ width, height, data: new Float32Array(pixels.buffer), linearColorSpace: 'linear-rec709' }),
  },
} satisfies Record<string, PictureFormat>;
