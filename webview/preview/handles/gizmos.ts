/** The shapes that can be dragged in the storm view, and the values that they stand for. No DOM. */
import { anvilRadius } from '../../../engine/runtime/anvil';
import { downwindOf } from '../../../engine/runtime/storm-extent';
import { stormFromWorld, worldFromStorm, type StormFrame } from '../../../engine/runtime/storm-space';
import { stormParts } from '../../../engine/runtime/structure';
import { add, scale, subtract } from '../../../engine/runtime/vector';
import { evaluateCurve } from '../../../schemas/curve';
import { valueAt, type Path } from '../../../schemas/edit/intent';
import { fieldAt, type NumberField, type Range, type Vec3, type VectorField } from '../../../schemas/field';
import { ease } from '../../../schemas/math';
import { presetFields, type Preset } from '../../../schemas/preset';
import { ringEndRange } from '../../../schemas/preset/motion';
import { ringGap } from '../../../schemas/rules/motion';
import { tidy } from '../../../schemas/rules/rule';

/** Something to drag: a number or a vector of the preset, as a list either way. */
export interface Handle {
  label: string;
  path: Path;
  value: number[];
  ranges: Range[];
  /** The component that it changes. Without one it moves all three. */
  axis?: number;
  /** One or two changes of the value, between which the pointer chooses. */
  freedoms: number[][];
  /** Where it is for a value. A ring can be held anywhere on its outline, and `turns` says where. */
  placeOf(value: number[], turns?: number): Vec3;
  isRing?: boolean;
  /** A CSS class. */
  tint: string;
}

export interface Gizmos {
  handles: Handle[];
  /** Closed curves that only show a shape, as places over one turn. */
  outlines: ((turns: number) => Vec3)[];
}

export interface Viewing {
  preset: Preset;
  frame: StormFrame;
  /** The camera's, in the world. */
  right: Vec3;
  up: Vec3;
}

const ellipsoids = {
  glow: { text: 'Glow', center: ['lighting', 'glow', 'center'], extent: ['lighting', 'glow', 'extent'] },
  flash: { text: 'Flash', center: ['lightning', 'flash', 'center'], extent: ['lightning', 'flash', 'extent'] },
  halo: { text: 'Flash halo', center: ['lightning', 'flash', 'center'], extent: ['lightning', 'flash', 'haloExtent'] },
};
export type EllipsoidName = keyof typeof ellipsoids;
export const ellipsoidNames = Object.entries(ellipsoids).map(([name, { text }]) => ({
  value: name as EllipsoidName,
  text,
}));

const axes: Vec3[] = [
  [1, 0, 0],
  [0, 1, 0],
  [0, 0, 1],
];
const axisNames = ['east', 'north', 'up'];

/** Each ring's outer boundary, at the middle of the motion band. The last is `radiusScale`. */
export function ringGizmos({ preset, frame, right }: Viewing): Gizmos {
  const { motion, curves, shape } = preset;
  const { lean } = stormParts(preset, frame.layer);
  const placeOf = ([end = 0]: number[], turns = 0): Vec3 => {
    const radius = (end * anvilRadius(preset)) / shape.radius;
    const bottom = evaluateCurve(curves.layerBottom, radius);
    const top = Math.max(evaluateCurve(curves.layerTop, radius), bottom);
    const height = bottom + ((top - bottom) * (motion.heightMin + motion.heightMax)) / 2;
    const angle = Math.atan2(right[1], right[0]) + 2 * Math.PI * turns;
    const upright = worldFromStorm(frame, [radius * Math.cos(angle), radius * Math.sin(angle), height]);
    // The rings lean downwind with the tower.
    return add(upright, scale([...downwindOf(preset), 0], lean * ease(height)));
  };
  const ends = motion.rings.map(({ end }) => end);
  const last = ends.length - 1;
  const handles = ends.map((end, index): Handle => {
    const path = index < last ? ['motion', 'rings', index, 'end'] : ['motion', 'radiusScale'];
    const inner = tidy((ends[index - 1] ?? 0) + ringGap);
    // `radiusScale` may lie inside the other rings, and then holds none of them back.
    const next = index + 1 < last || (ends[last] ?? 0) > end ? tidy((ends[index + 1] ?? 0) - ringGap) : Infinity;
    const outer =
      index < last ? Math.min(next, ringEndRange[1]) : (fieldAt(presetFields, path) as NumberField).range[1];
    const range: Range = [Math.min(inner, end), Math.max(outer, end)];
    const label = index < last ? `End of ring ${index + 1}` : 'Outer edge of the rings';
    return {
      label,
      path,
      value: [end],
      ranges: [range],
      axis: 0,
      freedoms: [[1]],
      placeOf,
      isRing: true,
      tint: `ring-${index}`,
    };
  });
  // The inner ones lie on top, so that no circle covers a knob when they are seen from the side.
  return { handles: handles.reverse(), outlines: [] };
}

export function ellipsoidGizmos({ preset, frame, right, up }: Viewing, name: EllipsoidName): Gizmos {
  const { text, ...paths } = ellipsoids[name];
  const partAt = (path: Path): Pick<Handle, 'path' | 'ranges'> & { value: Vec3 } => ({
    path,
    value: valueAt(preset, path) as Vec3,
    ranges: (fieldAt(presetFields, path) as VectorField).ranges,
  });
  const [center, extent] = [partAt(paths.center), partAt(paths.extent)];
  const offsetBy = (offset: Vec3): Vec3 => worldFromStorm(frame, add(center.value, offset));
  const along = (axis: number, size: number[], share = 1): Vec3 => scale(axes[axis] as Vec3, (size[axis] ?? 0) * share);
  const inStorm = (direction: Vec3): Vec3 =>
    subtract(stormFromWorld(frame, add(offsetBy([0, 0, 0]), scale(direction, frame.radius))), center.value);

  const sizes = axes.map((freedom, axis): Handle => ({
    ...extent,
    label: `${text} extent, ${axisNames[axis]}`,
    axis,
    freedoms: [freedom],
    placeOf: (value) => offsetBy(along(axis, value)),
    tint: `axis-${axis}`,
  }));
  const middle: Handle = {
    ...center,
    label: `${text} centre`,
    freedoms: [inStorm(right), inStorm(up)],
    placeOf: (value) => worldFromStorm(frame, value as Vec3),
    tint: 'center',
  };
  const outlines = axes.map((_, axis) => (turns: number) => {
    const angle = 2 * Math.PI * turns;
    return offsetBy(
      add(along(axis, extent.value, Math.cos(angle)), along((axis + 1) % 3, extent.value, Math.sin(angle))),
    );
  });
  return { handles: [...sizes, middle], outlines };
}
