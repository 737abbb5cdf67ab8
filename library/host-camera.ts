/** From a game's view and projection matrices to our camera, and to the meaning of its depth buffer. */
import { altitudeRange, type Camera } from '../engine/runtime/camera';
import { add, cross, dot, scale, subtract } from '../engine/runtime/vector';
import type { Vec3 } from '../schemas/field';
import { clamp } from '../schemas/math';
import type { World } from './world';

/** Column-major, as WGSL, three.js, gl-matrix and wgpu-matrix hold them. */
export type Matrix = ArrayLike<number>;

/** The shader's `HostDepth`. */
export interface DepthMapping {
  slope: Vec3;
  scale: number;
  rays: [Vec3, Vec3, Vec3];
}

export interface HostCamera {
  camera: Camera;
  depth: DepthMapping;
}

/** Metres to the camera's target. A jump of a third of this in one frame counts as a cut. */
const reach = 3000;

export function hostCamera(view: Matrix, projection: Matrix, world: World): HostCamera {
  const [x, y, z, w] = clipRows(view, projection);
  // The steps in the game that add 1 to one of clip x, y and w, and leave the other two.
  const volume = dot(x.axis, cross(y.axis, w.axis));
  if (!Number.isFinite(1 / volume + x.offset + y.offset + w.offset)) {
    throw new RangeError('"view" and "projection" must be the column-major matrices of a perspective camera.');
  }
  const steps = [cross(y.axis, w.axis), cross(w.axis, x.axis), cross(x.axis, y.axis)];
  const [perX, perY, perW] = steps.map((step) => scale(step, 1 / volume)) as [Vec3, Vec3, Vec3];
  const eye = scale(add(add(scale(perX, x.offset), scale(perY, y.offset)), scale(perW, w.offset)), -1);

  const inScene = (step: Vec3): Vec3 => subtract(world.toScene(step), world.origin);
  const [right, up, middle] = [inScene(perX), inScene(perY), inScene(perW)];
  const forward = unit(cross(up, right));
  const ahead = dot(middle, forward);
  if (!(ahead > 0)) {
    throw new RangeError('This camera shows the world mirrored. Check the "up" and "leftHanded" of the World.');
  }
  const [halfWidth, halfHeight] = [Math.hypot(...right) / ahead, Math.hypot(...up) / ahead];
  const [across, above] = [dot(middle, unit(right)) / ahead, dot(middle, unit(up)) / ahead];
  const position = world.toScene(eye);
  position[2] = clamp(position[2], ...altitudeRange);
  return {
    camera: {
      position,
      target: add(position, scale(forward, reach)),
      up: unit(up),
      fovDegrees: (360 / Math.PI) * Math.atan(halfHeight),
      shift: [across / (2 * halfWidth), above / (2 * halfHeight)],
      aspect: halfWidth / halfHeight,
    },
    depth: {
      slope: [dot(z.axis, perX), dot(z.axis, perY), dot(z.axis, perW)],
      scale: dot(z.axis, eye) + z.offset,
      rays: [right, up, middle],
    },
  };
}

interface Row {
  axis: Vec3;
  offset: number;
}

/** The rows of projection × view, in double precision. */
function clipRows(view: Matrix, projection: Matrix): [Row, Row, Row, Row] {
  if (view?.length !== 16 || projection?.length !== 16) {
    throw new TypeError('"view" and "projection" must each be 16 numbers.');
  }
  const rowAt = (row: number): Row => {
    const at = (column: number): number => {
      let sum = 0;
      for (let k = 0; k < 4; k++) sum += (projection[4 * k + row] as number) * (view[4 * column + k] as number);
      return sum;
    };
    return { axis: [at(0), at(1), at(2)], offset: at(3) };
  };
  return [rowAt(0), rowAt(1), rowAt(2), rowAt(3)];
}

const unit = (v: Vec3): Vec3 => scale(v, 1 / Math.hypot(...v));
