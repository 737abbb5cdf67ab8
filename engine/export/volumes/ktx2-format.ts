/** A KTX 2.0 file of one level. It is written a slice at a time, which no library does: it can pass 2 GiB. */
import type { Vec3 } from '../../../schemas/field';
import { exportFormat, type ExportFile } from '../format';
import { ByteWriter } from './byte-writer';
import { sidecar } from './sidecar';
import { rootByte, slicesOf, texelTable } from './slices';
import { volumeOf } from './volume';
import { densityExponents, textureOptions } from './volume-options';

/** Vulkan's number for each format, and how the data format descriptor tells of its one channel and of 0 and 1 in it. */
const texelFormats = {
  '16': {
    vkFormat: 76,
    bytes: 2,
    channelType: 0xc0,
    range: [0xbf800000, 0x3f800000],
    texelOf: (_: number, bits: number): number => bits,
  },
  '8': { vkFormat: 9, bytes: 1, channelType: 0, range: [0, 255], texelOf: rootByte },
};
type TexelFormat = (typeof texelFormats)[keyof typeof texelFormats];

export const ktx2Format = exportFormat({
  title: 'KTX2 3D texture',
  description: 'Density as a 3D texture, for three.js and other WebGL and WebGPU engines',
  extensions: ['.ktx2'],
  timing: 'sequence',
  options: textureOptions,
  files(job) {
    const volume = volumeOf(job, job.time);
    const format = texelFormats[job.options.bits];
    const texture: ExportFile = {
      name: job.name,
      async *chunks(context) {
        yield header(format, volume.range.high);
        for await (const slice of slicesOf(volume, texelTable(format.texelOf), context)) {
          yield new Uint8Array(format.bytes === 2 ? slice.buffer : slice);
        }
      },
    };
    return [texture, sidecar(job, volume, { densityExponent: densityExponents[job.options.bits] })];
  },
});

function header({ vkFormat, bytes, channelType, range }: TexelFormat, [width, height, depth]: Vec3): Uint8Array {
  const [descriptorStart, descriptorBytes] = [104, 44];
  const levelBytes = width * height * depth * bytes;
  return (
    new ByteWriter()
      .bytes([0xab])
      .text('KTX 20')
      .bytes([0xbb])
      .text('\r\n\x1a\n')
      // Not an array, one face, one level and no supercompression.
      .int32(vkFormat, bytes, width, height, depth, 0, 1, 1, 0)
      .int32(descriptorStart, descriptorBytes, 0, 0)
      .int64(0, 0)
      .int64(descriptorStart + descriptorBytes, levelBytes, levelBytes)
      // A basic descriptor of version 2: RGBSDA, no primaries, linear, one texel to a block, and one sample.
      .int32(descriptorBytes, 0, 2 | ((descriptorBytes - 4) << 16))
      .bytes([1, 0, 1, 0])
      .int32(0, bytes, 0)
      .bytes([0, 0, 8 * bytes - 1, channelType])
      .int32(0, ...range)
      .finish()
  );
}
