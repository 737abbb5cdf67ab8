export interface Size {
  width: number;
  height: number;
}

/** WebGPU's default limit on the side of a texture. */
const longestSide = 8192;

/** The largest size of the shape of `space` that fits in it and has at most `pixels` pixels, to the nearest pixel. */
export function pictureSize(space: Size, pixels = 3840 * 2160): Size {
  const { width, height } = space;
  const scale = Math.min(1, Math.sqrt(pixels / (width * height)), longestSide / Math.max(width, height));
  return { width: Math.max(Math.round(width * scale), 1), height: Math.max(Math.round(height * scale), 1) };
}
