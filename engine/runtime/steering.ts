// The upper layer of a flow map stands in for `shape.windDegrees`.
import type { Vec2, Vec3 } from '../../schemas/field';
import type { FlowLayer, FlowMap } from '../../schemas/flow';
import { FlowPainter, flowVelocity, isPainted } from '../../schemas/paint/flow';
import type { Preset } from '../../schemas/preset';
import { bearingOf } from './math';

/** The painted speed from which a texel steers fully. One stroke of the default brush reaches it. */
export const fullSteeringSpeed = 0.2;
/** The share of the layer that, painted one way, takes the wind over. */
const decisiveShare = 0.04;
/** A mean needs no detail. */
const resolution = 32;

const painter = new FlowPainter();
const headings = new WeakMap<FlowLayer, Vec2>();
const steeredPresets = new WeakMap<Preset, Preset>();

export function steersAnvil({ enabled, layers }: FlowMap): boolean {
  return enabled && isPainted(layers.upper);
}

/** The preset with its wind turned toward the mean direction that is painted. The same object for the same preset. */
export function steered(preset: Preset): Preset {
  if (!steersAnvil(preset.flow)) return preset;
  const known = steeredPresets.get(preset);
  if (known) return known;
  const [east, north] = meanHeading(preset.flow.layers.upper);
  const { windDegrees } = preset.shape;
  const turn = ((bearingOf(east, north) - windDegrees + 900) % 360) - 180;
  const share = Math.min(Math.hypot(east, north) / decisiveShare, 1);
  const result = { ...preset, shape: { ...preset.shape, windDegrees: (windDegrees + share * turn + 360) % 360 } };
  steeredPresets.set(preset, result);
  return result;
}

/** East and north. Its length is 1 if the whole layer is painted one way, and 0 for a swirl. */
function meanHeading(layer: FlowLayer): Vec2 {
  const known = headings.get(layer);
  if (known) return known;
  const { texels } = painter.paint(layer, resolution);
  const mean: Vec2 = [0, 0];
  const velocity: Vec3 = [0, 0, 0];
  for (let index = 0; index < resolution ** 2; index++) {
    const [east, north] = flowVelocity(texels, index, velocity);
    const weight = 1 / Math.max(Math.hypot(east, north), fullSteeringSpeed) / resolution ** 2;
    mean[0] += east * weight;
    mean[1] += north * weight;
  }
  headings.set(layer, mean);
  return mean;
}
