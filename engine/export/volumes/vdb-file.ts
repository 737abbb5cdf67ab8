/** The frame of an OpenVDB file, version 224: all but the nodes' own bytes. */
import type { Vec3 } from '../../../schemas/field';
import { hashWords } from '../../../schemas/fingerprint';
import { ByteWriter } from './byte-writer';
import { voxelOrder } from './cubes';
import { ChildMask, nodeSide, type EncodedNode, type VdbGrid } from './vdb-node';
import { placeOf, unionOf, type Volume } from './volume';

const upperSide = 32 * nodeSide;
/** Only active values are stored, and those with Blosc. */
const compression = 0x2 | 0x4;

/** The file in order: bytes, or a node whose values go there. The nodes have active voxels, and are in order too. */
export function* vdbParts(
  grids: VdbGrid[],
  allNodes: EncodedNode[],
  volume: Volume,
): Generator<Uint8Array | EncodedNode> {
  // The magic number, the versions of the format and of a library that writes it, and that the grids have offsets.
  const header = new ByteWriter().int64(0x56444220).int32(224, 10, 0).bytes([1]).text(uuidOf(allNodes));
  writeMetadata(header, { creator: text('Stormwright') }).int32(grids.length);
  yield header.finish();

  let position = header.length;
  for (const grid of grids) {
    const nodes = allNodes.filter((node) => node.grid === grid);
    const descriptor = new ByteWriter();
    for (const field of [grid.name, `Tree_${grid.type}_5_4_3_HalfFloat`, '']) writeString(descriptor, field);
    const uppers = upperNodes(nodes);
    const head = [gridHead(grid, nodes, volume, uppers.length), ...uppers.flatMap(topologyOf)];
    const start = position + descriptor.length + 3 * 8;
    const valuesStart = head.reduce((sum, { length }) => sum + length, start);
    position = nodes.reduce((sum, { valueBytes }) => sum + valueBytes, valuesStart);
    yield descriptor.int64(start, valuesStart, position).finish();
    yield* head;
    yield* uppers.flatMap(({ children }) => children);
  }
}

/** Its metadata, its transform and its root. */
function gridHead(grid: VdbGrid, nodes: EncodedNode[], volume: Volume, uppers: number): Uint8Array {
  const { low, high } = unionOf(nodes.map(({ active }) => active));
  const activeVoxels = nodes.reduce((sum, node) => sum + node.activeVoxels, 0);
  const out = writeMetadata(new ByteWriter().int32(compression), {
    class: text(grid.class),
    ...(activeVoxels > 0 && { file_bbox_max: voxel(high), file_bbox_min: voxel(low) }),
    file_compression: text('blosc + active values'),
    file_voxel_count: ['int64', new ByteWriter().int64(activeVoxels)],
    is_saved_as_half_float: ['bool', new ByteWriter().bytes([1])],
    name: text(grid.name),
  });
  // OpenVDB puts a voxel's centre at its whole index. After that offset come the scale and what follows from it.
  writeString(out, 'UniformScaleTranslateMap').float64(...placeOf(volume, [0.5, 0.5, 0.5]));
  const size = volume.voxelSize;
  for (const value of [size, size, 1 / size, 1 / size ** 2, 0.5 / size]) out.float64(value, value, value);
  // One buffer to a leaf, a background of 0 in full floats, and no tiles.
  return out
    .int32(1)
    .zeros(4 * grid.channels)
    .int32(0, uppers)
    .finish();
}

interface UpperNode {
  origin: Vec3;
  children: EncodedNode[];
}

function upperNodes(nodes: EncodedNode[]): UpperNode[] {
  const uppers = new Map<string, UpperNode>();
  for (const node of nodes) {
    const origin = node.origin.map((index) => index & -upperSide) as Vec3;
    const upper = uppers.get(origin.join()) ?? { origin, children: [] };
    uppers.set(origin.join(), upper);
    upper.children.push(node);
  }
  return [...uppers.values()].sort((a, b) => voxelOrder(a.origin, b.origin));
}

function topologyOf({ origin, children }: UpperNode): Uint8Array[] {
  const mask = new ChildMask(upperSide / nodeSide, nodeSide);
  for (const child of children) mask.add(child.origin);
  return [mask.writeTo(new ByteWriter().int32(...origin)).finish(), ...children.map(({ topology }) => topology)];
}

type Metadatum = [type: string, value: ByteWriter];
const text = (value: string): Metadatum => ['string', new ByteWriter().text(value)];
const voxel = (index: Vec3): Metadatum => ['vec3i', new ByteWriter().int32(...index)];

function writeMetadata(out: ByteWriter, metadata: Record<string, Metadatum>): ByteWriter {
  out.int32(Object.keys(metadata).length);
  for (const [name, [type, value]] of Object.entries(metadata)) {
    writeString(writeString(out, name), type).int32(value.length).bytes(value.finish());
  }
  return out;
}

function writeString(out: ByteWriter, ascii: string): ByteWriter {
  return out.int32(ascii.length).text(ascii);
}

/** It follows from the content, so that the same export gives the same bytes. */
function uuidOf(nodes: EncodedNode[]): string {
  const words = Uint32Array.from(nodes.flatMap((node) => [node.valueBytes, node.activeVoxels]));
  const digits = [0, 1, 2, 3].map((seed) =>
    (hashWords(words, 0, words.length, seed) >>> 0).toString(16).padStart(8, '0'),
  );
  return digits.join('').replace(/^(.{8})(.{4})(.{4})(.{4})/, '$1-$2-$3-$4-');
}
