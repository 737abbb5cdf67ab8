import type { Vec3 } from '../../../schemas/field';
import type { Box } from '../../runtime/storm-extent';

/** By x, then y, then z, as OpenVDB stores its nodes. */
export function voxelOrder(a: Vec3, b: Vec3): number {
  return a[0] - b[0] || a[1] - b[1] || a[2] - b[2];
}

/** In order, the first voxel of each cube, in a grid of cubes of `side`, that meets one of `ranges` within `bounds`. */
export function cubesIn(ranges: Box[], bounds: Box, side: number): Vec3[] {
  const cubes: Vec3[] = [];
  for (const range of ranges) {
    const span = (axis: 0 | 1 | 2): [first: number, end: number] => {
      const [low, high] = [Math.max(range.low[axis], bounds.low[axis]), Math.min(range.high[axis], bounds.high[axis])];
      return low < high ? [Math.floor(low / side) * side, high] : [0, 0];
    };
    const [[x0, x1], [y0, y1], [z0, z1]] = [span(0), span(1), span(2)];
    for (let x = x0; x < x1; x += side) {
      for (let y = y0; y < y1; y += side) for (let z = z0; z < z1; z += side) cubes.push([x, y, z]);
    }
  }
  return cubes.sort(voxelOrder).filter((cube, at) => at === 0 || voxelOrder(cube, cubes[at - 1] as Vec3) !== 0);
}

export function cubeAt(low: Vec3, side: number): Box {
  return { low, high: [low[0] + side, low[1] + side, low[2] + side] };
}
