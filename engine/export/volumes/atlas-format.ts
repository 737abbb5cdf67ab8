import type { Vec3 } from '../../../schemas/field';
import { exportFormat, type ExportFile } from '../format';
import { longestSide } from '../pictures/shot';
import { pngChunks } from '../png';
import { sidecar } from './sidecar';
import { rootByte, slicesOf, texelTable } from './slices';
import { volumeOf } from './volume';
import { densityExponents, textureOptions } from './volume-options';

interface SliceGrid {
  columns: number;
  rows: number;
}

/** A PNG has the high byte of a sample first. */
function swappedWord(density: number): number {
  const word = Math.round(65_535 * density);
  return ((word & 255) << 8) | (word >> 8);
}

export const atlasFormat = exportFormat({
  title: 'Slice atlas',
  description: 'Density as a grid of slices in one picture, for Unity, Godot and Unreal',
  extensions: ['.png'],
  timing: 'sequence',
  options: textureOptions,
  files(job) {
    const { bits } = job.options;
    const fitted = volumeOf(job, job.time);
    const [width, height] = fitted.range.high;
    const { columns, rows } = sliceGrid(fitted.range.high);
    // Engines make a slice of every cell, so those that are left over belong to the volume.
    const volume = { ...fitted, range: { ...fitted.range, high: [width, height, columns * rows] as Vec3 } };
    const layout = {
      width: columns * width,
      height: rows * height,
      channels: 1,
      depth: bits === '8' ? 8 : 16,
    } as const;
    const picture: ExportFile = {
      name: job.name,
      chunks(context) {
        const slices = slicesOf(volume, texelTable(bits === '8' ? rootByte : swappedWord), context);
        return pngChunks({ ...layout, isData: true }, sideBySide(slices, width, columns, layout.depth), context.zlib);
      },
    };
    return [picture, sidecar(job, volume, { densityExponent: densityExponents[bits], columns, rows })];
  },
});

/** Close to square, with few cells left over. */
function sliceGrid([width, height, depth]: Vec3): SliceGrid {
  const longerSide = ({ columns, rows }: SliceGrid): number => Math.max(columns * width, rows * height);
  const cost = (grid: SliceGrid): number => longerSide(grid) * (grid.columns * grid.rows) ** 8;
  const [best] = Array.from({ length: depth }, (_, at) => ({ columns: at + 1, rows: Math.ceil(depth / (at + 1)) }))
    .filter((grid) => longerSide(grid) <= longestSide)
    .sort((a, b) => cost(a) - cost(b));
  if (best) return best;
  throw new Error(
    `${depth} slices of ${width} × ${height} pass the limit of ${longestSide} pixels on a side of a picture. ` +
      'Lower the resolution, or export KTX2 or OpenVDB.',
  );
}

/** The picture's rows, a row of slices at a time. */
async function* sideBySide(
  slices: AsyncIterable<Uint16Array>,
  width: number,
  columns: number,
  depth: 8 | 16,
): AsyncGenerator<Uint8Array<ArrayBuffer>> {
  let band: Uint8Array<ArrayBuffer> | Uint16Array<ArrayBuffer> | undefined;
  let column = 0;
  for await (const slice of slices) {
    band ??= new (depth === 8 ? Uint8Array : Uint16Array)(columns * slice.length);
    for (let at = 0; at < slice.length; at += width)
      band.set(slice.subarray(at, at + width), at * columns + column * width);
    if (++column < columns) continue;
    yield new Uint8Array(band.buffer);
    [band, column] = [undefined, 0];
  }
}
