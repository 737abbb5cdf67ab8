import type { Vec3 } from '../../../schemas/field';
import { exportFormat, type Chunks, type ExportContext } from '../format';
import { BrickSampler, brickSide } from './brick-sampler';
import { cubeAt, cubesIn } from './cubes';
import { sidecar } from './sidecar';
import { vdbParts } from './vdb-file';
import { NodeEncoder, nodeSide, type EncodedNode, type VdbGrid } from './vdb-node';
import { volumeOf, type Volume } from './volume';
import { volumeOptions } from './volume-options';

export const vdbGrids: VdbGrid[] = [
  { name: 'density', type: 'float', class: 'fog volume', channels: 1 },
  { name: 'emission', type: 'vec3s', class: 'unknown', channels: 3 },
];
const samplingShare = 0.9;

export const vdbFormat = exportFormat({
  title: 'OpenVDB volume',
  description: 'Sparse density and emission, for Blender, Houdini and Unreal',
  extensions: ['.vdb'],
  timing: 'sequence',
  options: volumeOptions,
  files(job) {
    // A sparse grid has no edge, so storms can travel through the voxels that fit them at the start.
    const volume = volumeOf(job, job.frames ? 0 : job.time);
    return [{ name: job.name, chunks: (context) => vdbChunks(volume, context) }, sidecar(job, volume)];
  },
});

/**
 * A file starts with its offsets and topology, so all must be sampled before any is written. Values are kept for that
 * long up to `keptBytes`, and the rest are sampled again when their turn comes.
 */
export async function* vdbChunks(volume: Volume, context: ExportContext, keptBytes = 384 * 2 ** 20): Chunks {
  const sampler = await BrickSampler.open(volume, context);

  async function encode(origin: Vec3, wanted: VdbGrid[], report: (share: number) => void): Promise<EncodedNode[]> {
    const encoders = wanted.map((grid) => new NodeEncoder(grid, origin));
    const indices = cubesIn(volume.ranges, cubeAt(origin, nodeSide), brickSide);
    await sampler.sample(indices, (brick) => encoders.forEach((encoder) => encoder.add(brick)), report);
    return encoders.map((encoder) => encoder.finish());
  }

  try {
    const origins = cubesIn(volume.ranges, volume.range, nodeSide);
    const nodes: EncodedNode[] = [];
    let valueBytes = 0;
    for (const [at, origin] of origins.entries()) {
      const report = (share: number): void => context.progress((samplingShare * (at + share)) / origins.length);
      for (const node of await encode(origin, vdbGrids, report)) {
        valueBytes += node.valueBytes;
        if (node.activeVoxels > 0) nodes.push(valueBytes <= keptBytes ? node : { ...node, values: undefined });
      }
    }

    let written = 0;
    for (const part of vdbParts(vdbGrids, nodes, volume)) {
      if (part instanceof Uint8Array) {
        yield part;
        continue;
      }
      const values = part.values ?? (await encode(part.origin, [part.grid], () => undefined))[0]?.values;
      if (values?.length !== part.valueBytes) throw new Error('The GPU gave different values for the same voxels.');
      yield values;
      context.progress(samplingShare + ((1 - samplingShare) * (written += part.valueBytes)) / valueBytes);
    }
  } finally {
    sampler.close();
  }
}
