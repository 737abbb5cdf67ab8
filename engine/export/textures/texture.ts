/** One picture of the `textures` format: 16 bits of linear data to a sample. */
import type { Context } from '../../renderer/gpu/context';
import type { LazyKernel } from '../../renderer/gpu/lazy-kernel';
import type { Bindings, Kernel } from '../../renderer/gpu/kernel';
import { readTexture } from '../../renderer/gpu/readback';
import type { Rows } from '../blocks';
import type { ExportContext } from '../format';

export interface Texture {
  /** What tells its file from the others of a storm. */
  name: string;
  width: number;
  height: number;
  /** What each holds. Grey and alpha is left out, since engines would not read it as red and green. */
  channels: [string] | [string, string, string] | [string, string, string, string];
  /** What else the sidecar says about it. */
  facts: object;
  rows(context: ExportContext): Rows;
}

const white = 0xffff;

/** A picture's rows from the top, from values of 0–1 whose rows are counted from the bottom. */
export function* rowsOf(
  { width, height, channels }: Omit<Texture, 'rows'>,
  texelAt: (index: number) => ArrayLike<number>,
): Generator<Uint8Array<ArrayBuffer>> {
  for (let y = height - 1; y >= 0; y--) {
    const row = new DataView(new ArrayBuffer(2 * width * channels.length));
    for (let x = 0, at = 0; x < width; x++) {
      const texel = texelAt(y * width + x);
      for (let c = 0; c < channels.length; c++, at += 2) row.setUint16(at, Math.round(white * (texel[c] as number)));
    }
    yield new Uint8Array(row.buffer);
  }
}

const sheetKernels = new WeakMap<Context, Record<string, LazyKernel>>();

/** The rows that the `bake_sheet` of a shader writes when `bake` runs it, with the first `count` channels. */
export async function bakedRows(
  context: Context,
  shader: string,
  size: [width: number, height: number],
  count: number,
  bake: (kernel: Kernel, output: Bindings) => void,
): Promise<Uint8Array<ArrayBuffer>> {
  const kernels = sheetKernels.get(context) ?? {};
  sheetKernels.set(context, kernels);
  const kernel = (kernels[shader] ??= context.lazyKernel(shader, 'bake_sheet'));
  await kernel.prepare();
  const usage = GPUTextureUsage.STORAGE_BINDING | GPUTextureUsage.COPY_SRC;
  const sheet = context.memory.image('sheet', 'rgba16uint', size, { usage });
  try {
    bake(kernel.get(), { sheet_out: sheet });
    const words = new Uint16Array((await readTexture(context.device, sheet.texture, 8)).buffer);
    const rows = new DataView(new ArrayBuffer((words.length / 2) * count));
    for (let texel = 0, at = 0; texel < words.length; texel += 4) {
      for (let c = 0; c < count; c++, at += 2) rows.setUint16(at, words[texel + c] as number);
    }
    return new Uint8Array(rows.buffer);
  } finally {
    context.memory.free(sheet);
  }
}
