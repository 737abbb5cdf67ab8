/** From a layer of a flow map to its texels, and from those to wind. */
import type { Vec3 } from '../field';
import { stillAir, type FlowLayer } from '../flow';
import { Canvas, flood } from './canvas';
import type { Region } from './grid';
import { fitImage, imageWhite } from './image';

export interface FlowTexels {
  /** RGBA, 0–1, a row at a time from the south. The painter writes to it again, so copy what must last. */
  texels: Float32Array;
  /** Holds every texel that differs from the last time. */
  changed: Region | undefined;
}

/** A shorter direction is none. An 8-bit image cannot hold 0.5, and its nearest grey is 0.007 long. */
const shortestDirection = 0.01;

export class FlowPainter {
  private current: { key: string; canvas: Canvas } | undefined;

  paint({ image, strokes }: FlowLayer, resolution: number): FlowTexels {
    const key = `${resolution} ${image?.fingerprint}`;
    if (this.current?.key !== key) {
      const prime = (texels: Float32Array): void => {
        if (image) fitImage(image, resolution).texels.forEach((value, at) => (texels[at] = value / imageWhite));
        else flood(texels, stillAir);
      };
      this.current = { key, canvas: new Canvas({ side: resolution, scale: resolution, shift: -0.5 }, 0, prime) };
    }
    const { canvas } = this.current;
    return { changed: canvas.paint(strokes), texels: canvas.texels };
  }
}

export function isPainted({ image, strokes }: FlowLayer): boolean {
  return image !== undefined || strokes.count > 0;
}

/** Writes the unit direction times the speed, of the texel at `index` = row × resolution + column. */
export function flowVelocity(texels: ArrayLike<number>, index: number, out: Vec3): Vec3 {
  const east = 2 * (texels[4 * index] ?? 0.5) - 1;
  const north = 2 * (texels[4 * index + 1] ?? 0.5) - 1;
  const up = 2 * (texels[4 * index + 2] ?? 0.5) - 1;
  const length = Math.sqrt(east * east + north * north + up * up);
  const scale = length < shortestDirection ? 0 : (texels[4 * index + 3] ?? 0) / length;
  out[0] = east * scale;
  out[1] = north * scale;
  out[2] = up * scale;
  return out;
}

/** How much the lower, middle and upper layer act at a share of the cloud layer. The weights sum to 1. */
export function layerWeights([lower, middle, upper]: Vec3, height: number): Vec3 {
  if (height <= lower) return [1, 0, 0];
  if (height >= upper) return [0, 0, 1];
  if (height < middle) {
    const share = (height - lower) / (middle - lower);
    return [1 - share, share, 0];
  }
  const share = (height - middle) / (upper - middle);
  return [0, 1 - share, share];
}
