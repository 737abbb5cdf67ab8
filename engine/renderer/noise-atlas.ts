/** Puts tiling volumes of any sizes into one texture, so that a shader picks among them with no branch. */
import type { Vec3 } from '../../schemas/field';
import type { Image, Memory } from './gpu/memory';
import type { Recorder } from './gpu/recorder';
import { noiseVolume } from './noise-bake';

export interface Atlas {
  image: Image;
  /** Where each volume's unit cube lies in the image, in texture coordinates. */
  tiles: Map<Image, { scale: number[]; offset: number[] }>;
}

/** The default limit on a side of a 3D texture. */
const deepest = 2048;

/** One volume is its own atlas. Among several, each gets a border of the texels that it wraps round to. */
export function atlasOf(memory: Memory, recorder: Recorder, volumes: [Image, ...Image[]]): Atlas {
  const [first] = volumes;
  if (volumes.length === 1) return { image: first, tiles: new Map([[first, { scale: [1, 1, 1], offset: [0, 0, 0] }]]) };

  const width = 2 + Math.max(...volumes.map(({ texture }) => texture.width));
  const size: Vec3 = [width, width, 0];
  let top = 0;
  const placed = volumes.map((volume) => {
    const depth = volume.texture.width + 2;
    if (top + depth > deepest) [size[0], top] = [size[0] + width, 0];
    const corner: Vec3 = [size[0] - width + 1, 1, top + 1];
    size[2] = Math.max(size[2], (top += depth));
    return { volume, corner };
  });
  const image = noiseVolume(memory, size);
  const tiles: Atlas['tiles'] = new Map();
  for (const { volume, corner } of placed) {
    copyWithBorder(recorder.encoder, volume.texture, image.texture, corner);
    const scale = size.map((length) => volume.texture.width / length);
    tiles.set(volume, { scale, offset: size.map((length, axis) => (corner[axis] ?? 0) / length) });
  }
  return { image, tiles };
}

function copyWithBorder(encoder: GPUCommandEncoder, from: GPUTexture, to: GPUTexture, corner: Vec3): void {
  const side = from.width;
  const spans = [
    { source: side - 1, target: -1, length: 1 },
    { source: 0, target: 0, length: side },
    { source: 0, target: side, length: 1 },
  ];
  for (const part of spans.flatMap((x) => spans.flatMap((y) => spans.map((z) => [x, y, z])))) {
    encoder.copyTextureToTexture(
      { texture: from, origin: part.map(({ source }) => source) },
      { texture: to, origin: part.map(({ target }, axis) => target + (corner[axis] ?? 0)) },
      part.map(({ length }) => length),
    );
  }
}
