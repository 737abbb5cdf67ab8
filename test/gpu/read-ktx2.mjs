import path from 'node:path';
import { pathToFileURL } from 'node:url';
import { ensurePeerPackages } from '../bench/peer-packages.mjs';

/**
 * Reads a 3D KTX2 file with three.js's loader.
 * @param {Uint8Array} bytes
 * @returns {Promise<{ size: number[], texels: number[] }>} With x running fastest, as a shader would read them.
 */
export async function readKtx2(bytes) {
  const load = (file) => import(pathToFileURL(path.join(ensurePeerPackages(), 'three', file)).href);
  const { DataUtils, HalfFloatType, RedFormat, SRGBColorSpace } = await load('build/three.module.js');
  const { KTX2Loader } = await load('examples/jsm/loaders/KTX2Loader.js');
  const loader = new KTX2Loader().detectSupport({ isWebGPURenderer: true, hasFeature: () => false });
  const texture = await new Promise((resolve, reject) => loader.parse(Uint8Array.from(bytes).buffer, resolve, reject));
  if (!texture.isData3DTexture || texture.format !== RedFormat || texture.colorSpace === SRGBColorSpace) {
    throw new Error('three.js did not find a 3D texture of one linear channel.');
  }
  const { width, height, depth, data } = texture.image;
  const valueOf = texture.type === HalfFloatType ? DataUtils.fromHalfFloat : (byte) => byte / 255;
  return { size: [width, height, depth], texels: Array.from(data, (texel) => valueOf(texel)) };
}
