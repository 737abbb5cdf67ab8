import path from 'node:path';
import { pathToFileURL } from 'node:url';
import { ensurePeerPackages } from '../bench/peer-packages.mjs';

/**
 * Reads an EXR file with three.js, which shares no code with our writer.
 * @param {Uint8Array} bytes
 * @returns {Promise<{ width: number, height: number, floats: number[] }>} RGBA, top row first.
 */
export async function readExr(bytes) {
  const three = path.join(ensurePeerPackages(), 'three');
  const load = (file) => import(pathToFileURL(path.join(three, file)).href);
  const { FloatType } = await load('build/three.module.js');
  const { EXRLoader } = await load('examples/jsm/loaders/EXRLoader.js');
  const { width, height, data } = new EXRLoader().setDataType(FloatType).parse(Uint8Array.from(bytes).buffer);
  const rows = Array.from({ length: height }, (_, row) => [...data.subarray(4 * width * row, 4 * width * (row + 1))]);
  // three.js puts the bottom row first, as WebGL does.
  return { width, height, floats: rows.reverse().flat() };
}
