/** How a still is cut up. That depends on its size alone, so every machine draws the same tiles. */
import type { FrameRequest } from './frame-request';

/** Pixels in a tile, which bound the memory on the GPU, and in a band of tiles, which bound that on the host. */
const tilePixels = 2_250_000;
const tilesInBand = 2;
/** Within WebGPU's default limit on a texture's side, aprons included. */
const longestSide = 8000;
/** Pixels that are drawn around a tile and thrown away. No pass looks further aside, or has larger cells. */
const apron = 8;

/** Whole rows of the picture, and the tiles that they are drawn in, from the left. */
export interface Band {
  rows: number;
  tiles: FrameRequest[];
}

export function bandsOf(request: FrameRequest, mostPixels = tilePixels): Band[] {
  const { width, height, isPanorama } = request;
  // A panorama's aprons reach round to its other side.
  if (width * height <= mostPixels && Math.max(width, height) <= longestSide && !isPanorama) {
    return [{ rows: height, tiles: [request] }];
  }
  const down = stepOver(height, Math.min((tilesInBand * mostPixels) / width, longestSide));
  const across = stepOver(width, Math.min(mostPixels / down, longestSide));
  // Tiles are all of one size, so the renderer keeps its textures. The last ones overhang.
  const size = { width: across + 2 * apron, height: down + 2 * apron };
  return startsOf(height, down).map((top) => ({
    rows: Math.min(down, height - top),
    tiles: startsOf(width, across).map((left) => ({
      ...request,
      ...size,
      tile: { corner: [left - apron, top - apron], wholeSize: [width, height] },
    })),
  }));
}

/** The length of the fewest equal parts of about `most` or less. */
function stepOver(length: number, most: number): number {
  return apron * Math.ceil(length / Math.ceil(length / most) / apron);
}

function startsOf(length: number, step: number): number[] {
  return Array.from({ length: Math.ceil(length / step) }, (_, index) => index * step);
}

/** The pixels of a band from those of its tiles. All are rows of texels with no padding. */
export function joinTiles({ rows, tiles }: Band, drawn: Uint8Array<ArrayBuffer>[]): Uint8Array<ArrayBuffer> {
  const [{ width, height, tile }] = tiles as [FrameRequest];
  const [first] = drawn as [Uint8Array<ArrayBuffer>];
  if (!tile) return first;
  const texelBytes = first.length / (width * height);
  const rowBytes = tile.wholeSize[0] * texelBytes;
  const stepBytes = (width - 2 * apron) * texelBytes;
  const band = new Uint8Array(rows * rowBytes);
  drawn.forEach((texels, column) => {
    const length = Math.min(stepBytes, rowBytes - column * stepBytes);
    for (let row = 0; row < rows; row++) {
      const start = ((row + apron) * width + apron) * texelBytes;
      band.set(texels.subarray(start, start + length), row * rowBytes + column * stepBytes);
    }
  });
  return band;
}
