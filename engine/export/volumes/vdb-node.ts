/** One of the lower nodes of an OpenVDB tree: 16³ leaves, each of which is a brick. */
import type { Vec3 } from '../../../schemas/field';
import type { Box } from '../../runtime/storm-extent';
import { Planes } from './blosc';
import { brickSide, brickVoxels, type Brick } from './brick-sampler';
import { ByteWriter } from './byte-writer';

export const nodeSide = 16 * brickSide;

export interface VdbGrid {
  name: string;
  /** OpenVDB's names for the type of its values and for what they mean. */
  type: 'float' | 'vec3s';
  class: string;
  /** One is a voxel's density, and three are its emission. */
  channels: 1 | 3;
}

export interface EncodedNode {
  grid: VdbGrid;
  origin: Vec3;
  /** A file has the topology of all of a grid's nodes, and then their values. */
  topology: Uint8Array;
  values: Uint8Array | undefined;
  valueBytes: number;
  activeVoxels: number;
  /** The first and the last active voxel on each axis. */
  active: Box;
}

/** The children of a node that is `side` children wide, and that has no active tiles. */
export class ChildMask {
  private readonly bits: Uint8Array;

  constructor(
    private readonly side: number,
    private readonly childSide: number,
  ) {
    this.bits = new Uint8Array(side ** 3 / 8);
  }

  add(origin: Vec3): void {
    const { side, childSide, bits } = this;
    const bit = origin.reduce((sum, voxel) => sum * side + ((voxel / childSide) & (side - 1)), 0);
    bits[bit >> 3] = (bits[bit >> 3] as number) | (1 << (bit & 7));
  }

  /** The mask, an empty one for the tiles, and the byte that says that only active values follow: none. */
  writeTo(out: ByteWriter): ByteWriter {
    return out.bytes(this.bits).zeros(this.bits.length + 1);
  }
}

const mask = new Uint8Array(brickVoxels / 8);

export class NodeEncoder {
  private readonly children = new ChildMask(nodeSide / brickSide, brickSide);
  private readonly masks = new ByteWriter();
  private readonly values = new ByteWriter();
  private readonly active: Box = { low: [Infinity, Infinity, Infinity], high: [-Infinity, -Infinity, -Infinity] };
  private readonly planes: Planes;
  private activeVoxels = 0;

  constructor(
    private readonly grid: VdbGrid,
    private readonly origin: Vec3,
  ) {
    this.planes = new Planes(2 * grid.channels, brickVoxels);
  }

  /** In OpenVDB's order. A voxel is active unless it is 0, and a brick with none is left out. */
  add({ index, voxels }: Brick): void {
    const count = (this.grid.channels === 1 ? gatherDensity : gatherEmission)(voxels, this.planes.bytes, mask);
    if (count === 0) return;
    this.children.add(index);
    this.masks.bytes(mask);
    this.planes.writeTo(this.values.bytes(mask).zeros(1), count);
    this.activeVoxels += count;
    this.widen(index);
  }

  finish(): EncodedNode {
    const { grid, origin, values, activeVoxels, active } = this;
    const topology = this.children.writeTo(new ByteWriter()).bytes(this.masks.finish()).finish();
    return { grid, origin, topology, values: values.finish(), valueBytes: values.length, activeVoxels, active };
  }

  private widen(index: Vec3): void {
    // On each axis, a bit for each layer of the brick that has an active voxel.
    let [x, y, z] = [0, 0, 0];
    for (let row = 0; row < mask.length; row++) {
      const bits = mask[row] as number;
      if (bits === 0) continue;
      x |= 1 << (row >> 3);
      y |= 1 << (row & 7);
      z |= bits;
    }
    const { low, high } = this.active;
    [x, y, z].forEach((layers, at) => {
      const axis = at as 0 | 1 | 2;
      low[axis] = Math.min(low[axis], index[axis] + 31 - Math.clz32(layers & -layers));
      high[axis] = Math.max(high[axis], index[axis] + 31 - Math.clz32(layers));
    });
  }
}

/**
 * These two fill `mask`, and `planes` with the active values, and return how many those are. They are written
 * out for a brick of 512 voxels of 4 channels, since one loop for both is three times as slow.
 */
function gatherDensity(voxels: Uint16Array, planes: Uint8Array, mask: Uint8Array): number {
  let count = 0;
  for (let row = 0, at = 0; row < 64; row++) {
    let bits = 0;
    for (let bit = 0; bit < 8; bit++, at += 4) {
      const density = voxels[at] as number;
      if (density === 0) continue;
      planes[count] = density;
      planes[count + 512] = density >> 8;
      bits |= 1 << bit;
      count++;
    }
    mask[row] = bits;
  }
  return count;
}

function gatherEmission(voxels: Uint16Array, planes: Uint8Array, mask: Uint8Array): number {
  let count = 0;
  for (let row = 0, at = 0; row < 64; row++) {
    let bits = 0;
    for (let bit = 0; bit < 8; bit++, at += 4) {
      const red = voxels[at + 1] as number;
      const green = voxels[at + 2] as number;
      const blue = voxels[at + 3] as number;
      if ((red | green | blue) === 0) continue;
      planes[count] = red;
      planes[count + 512] = red >> 8;
      planes[count + 1024] = green;
      planes[count + 1536] = green >> 8;
      planes[count + 2048] = blue;
      planes[count + 2560] = blue >> 8;
      bits |= 1 << bit;
      count++;
    }
    mask[row] = bits;
  }
  return count;
}
