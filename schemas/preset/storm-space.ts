/** Places and sizes that follow the storm's radius and the cloud layer. */
import { unitRange, vector, type Range, type Vec3, type VectorField } from '../field';

const unit = 'body radii (x, y), share of the cloud layer (z)';
const across: Range = [-4, 4];
const reach: Range = [0.001, 4];

export function stormPoint(point: Vec3, description: string): VectorField<Vec3> {
  return vector({ default: point, ranges: [across, across, unitRange], unit, description });
}

export function stormExtent(extent: Vec3, description: string): VectorField<Vec3> {
  return vector({ default: extent, ranges: [reach, reach, reach], unit, description });
}
