/** One of the lower nodes of an OpenVDB tree: 16³ leaves, each of which is a brick. */
import type { Vec3 } from '../../../schemas/field';
import type { Box } from '../../runtime/storm-extent';
import { writeBlosc } from './blosc';
import { brickSide, brickVoxels, voxelChannels, type Brick } from './brick-sampler';
import { ByteWriter } from './byte-writer';

export const nodeSide = 16 * brickSide;

export interface VdbGrid {
  name: string;
  /** OpenVDB's names for the type of its values and for what they mean. */
  type: 'float' | 'vec3s';
  class: string;
  /** Which of a voxel's channels it holds. */
  firstChannel: number;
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
const planes = new Uint8Array(6 * brickVoxels);

export class NodeEncoder {
  private readonly children = new ChildMask(nodeSide / brickSide, brickSide);
  private readonly masks = new ByteWriter();
  private readonly values = new ByteWriter();
  private readonly active: Box = { low: [Infinity, Infinity, Infinity], high: [-Infinity, -Infinity, -Infinity] };
  private activeVoxels = 0;

  constructor(
    private readonly grid: VdbGrid,
    private readonly origin: Vec3,
  ) {}

  /** In OpenVDB's order. A voxel is active unless it is 0, and a brick with none is left out. */
  add({ index, voxels }: Brick): void {
    const count = gatherActive(voxels, this.grid);
    if (count === 0) return;
    this.children.add(index);
    this.masks.bytes(mask);
    writeBlosc(this.values.bytes(mask).zeros(1), planes, brickVoxels, count, 2 * this.grid.channels);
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
      if (bits !== 0) [x, y, z] = [x | (1 << (row >> 3)), y | (1 << (row & 7)), z | bits];
    }
    const { low, high } = this.active;
    [x, y, z].forEach((layers, at) => {
      const axis = at as 0 | 1 | 2;
      low[axis] = Math.min(low[axis], index[axis] + 31 - Math.clz32(layers & -layers));
      high[axis] = Math.max(high[axis], index[axis] + 31 - Math.clz32(layers));
    });
  }
}

/** Fills `mask`, and `planes` with the active values. Returns how many they are. */
function gatherActive(voxels: Uint16Array, { firstChannel, channels }: VdbGrid): number {
  let count = 0;
  let at = firstChannel;
  for (let row = 0; row < mask.length; row++) {
    let bits = 0;
    for (let bit = 1; bit < 256; bit <<= 1, at += voxelChannels) {
      let all = 0;
      for (let channel = 0; channel < channels; channel++) {
        const half = voxels[at + channel] as number;
        planes[2 * channel * brickVoxels + count] = half;
        planes[(2 * channel + 1) * brickVoxels + count] = half >> 8;
        all |= half;
      }
      if (all === 0) continue;
      bits |= bit;
      count++;
    }
    mask[row] = bits;
  }
  return count;
}
