/** A noise's texels with no GPU. The twin of shaders/lib/noise.wesl and hash.wesl, and tested against the bake. */
import type { Vec3 } from '../../schemas/field';
import { clamp } from '../../schemas/math';
import type { Noise, NoiseChannel } from '../../schemas/noise';
import { noiseLevels, noiseSum, type NoiseLayer } from './noise-layers';
import { fade } from './terrain-noise';

/** Of a place in the tile, where each side runs from 0 to 1. */
type Pattern = (x: number, y: number, z: number) => number;
/** Of a place in a cell, given three random numbers for each lattice point around it, in rows and then planes. */
type Basis = (randoms: Float32Array, x: number, y: number, z: number) => number;

/** A channel's pattern at a texel, before its range. It is quickest along a row. */
export function patternOf(noise: Noise, channel: NoiseChannel, index: number): (texel: Vec3) => number {
  const { bias, worley, perlin } = noiseSum(noise, channel, index);
  const isFlat = noise.dimensions === 2;
  const layers = [
    ...worley.map((layer) => onLattice(layer, isFlat ? [-1, -1, 0] : [-1, -1, -1], isFlat ? nearestInPlane : nearest)),
    ...perlin.map((layer) => onLattice(layer, [0, 0, 0], gradients)),
  ];
  const side = noise.resolution;
  return ([x, y, z]) => {
    let sum = bias;
    for (const layer of layers) sum += layer((x + 0.5) / side, (y + 0.5) / side, isFlat ? 0 : (z + 0.5) / side);
    return sum;
  };
}

/** From a value of the pattern to that of the texel, 0–1. */
export function levelling(channel: NoiseChannel): (value: number) => number {
  const [zero, one] = noiseLevels(channel);
  return (value) => clamp((value - zero) / (one - zero), 0, 1);
}

/** The lattice points of a cell run from `first` to 1 on each axis. */
function onLattice({ cells, seed, weight, shift }: NoiseLayer, first: Vec3, basis: Basis): Pattern {
  const randoms = new Float32Array(3 * 27);
  const wrapped = (index: number): number => (index < 0 ? index + cells : index < cells ? index : index - cells);
  let cell = NaN;
  return (u, v, w) => {
    const x = u * cells + shift[0];
    const y = v * cells + shift[1];
    const z = w * cells + shift[2];
    const i = Math.floor(x) | 0;
    const j = Math.floor(y) | 0;
    const k = Math.floor(z) | 0;
    const place = i + (cells + 2) * (j + (cells + 2) * k);
    if (place !== cell) {
      cell = place;
      let at = 0;
      for (let c = k + first[2]; c <= k + 1; c++) {
        for (let b = j + first[1]; b <= j + 1; b++) {
          for (let a = i + first[0]; a <= i + 1; a++, at += 3) {
            hash(wrapped(a), wrapped(b), wrapped(c), seed, randoms, at);
          }
        }
      }
    }
    return weight * basis(randoms, x - i, y - j, z - k);
  };
}

const gradients: Basis = (randoms, x, y, z) => {
  const [u, v, w] = [fade(x), fade(y), fade(z)];
  let sum = 0;
  for (let corner = 0; corner < 8; corner++) {
    const a = corner & 1;
    const b = (corner >> 1) & 1;
    const c = corner >> 2;
    const slope =
      ((randoms[3 * corner] as number) - 0.5) * (x - a) +
      ((randoms[3 * corner + 1] as number) - 0.5) * (y - b) +
      ((randoms[3 * corner + 2] as number) - 0.5) * (z - c);
    sum += (a ? u : 1 - u) * (b ? v : 1 - v) * (c ? w : 1 - w) * slope;
  }
  return 3 * sum;
};

const nearestAmong =
  (count: number, depth: number): Basis =>
  (randoms, x, y, z) => {
    let least = 1;
    for (let point = 0; point < count; point++) {
      const dx = (point % 3) - 1 + (randoms[3 * point] as number) - x;
      const dy = (((point / 3) | 0) % 3) - 1 + (randoms[3 * point + 1] as number) - y;
      const dz = depth * (((point / 9) | 0) - 1 + (randoms[3 * point + 2] as number) - z);
      least = Math.min(least, dx * dx + dy * dy + dz * dz);
    }
    return least;
  };
const nearest = nearestAmong(27, 1);
const nearestInPlane = nearestAmong(9, 0);

function hash(a: number, b: number, c: number, seed: number, out: Float32Array, at: number): void {
  let x = (Math.imul(a + Math.imul(seed, 7919), 1664525) + 1013904223) | 0;
  let y = (Math.imul(b + Math.imul(seed, 104729), 1664525) + 1013904223) | 0;
  let z = (Math.imul(c + Math.imul(seed, 1299709), 1664525) + 1013904223) | 0;
  for (let round = 0; round < 2; round++) {
    if (round > 0) {
      x ^= x >>> 16;
      y ^= y >>> 16;
      z ^= z >>> 16;
    }
    x = (x + Math.imul(y, z)) | 0;
    y = (y + Math.imul(z, x)) | 0;
    z = (z + Math.imul(x, y)) | 0;
  }
  out[at] = (x >>> 8) / 2 ** 24;
  out[at + 1] = (y >>> 8) / 2 ** 24;
  out[at + 2] = (z >>> 8) / 2 ** 24;
}
