import type { FrameRequest } from '../../renderer/frame-request';
import type { Encoding } from '../../renderer/passes/composite-pass';
import type { Rows } from '../blocks';
import { splitName, type ExportContext, type ExportFile } from '../format';
import { pngChunks } from '../png';
import { ExrWriter } from './exr';
import { hdrChunks } from './hdr';

const encodings: Record<string, Encoding> = { '.exr': 'half_float', '.hdr': 'linear' };

/** A converged picture, in the format that its name's extension gives. Each band is encoded as the next is drawn. */
export function pictureFile(name: string, request: FrameRequest): ExportFile {
  const { width, height } = request;
  const [, extension] = splitName(name);
  const encoding = encodings[extension] ?? 'display';
  const file = { name, still: [{ ...request, isStill: true }, encoding] as [FrameRequest, Encoding] };
  const rows = ({ renderer, signal, progress }: ExportContext): Rows =>
    renderer.renderBands(request, encoding, { signal, onProgress: progress });
  if (extension === '.hdr') return { ...file, chunks: (context) => hdrChunks(width, height, rows(context)) };
  if (extension === '.exr') {
    const exr = new ExrWriter(width, height);
    return { ...file, chunks: (context) => exr.chunks(rows(context), context.zlib), patches: () => exr.patches() };
  }
  const layout = { width, height, channels: 4, depth: 8 } as const;
  return { ...file, chunks: (context) => pngChunks(layout, rows(context), context.zlib) };
}

/** One is drawn while the others are read, encoded and written. A large picture overlaps its own bands instead. */
export function picturesAtOnce({ width, height }: FrameRequest): number {
  return width * height > 3840 * 2160 ? 1 : width * height > 2560 * 1440 ? 2 : 4;
}
