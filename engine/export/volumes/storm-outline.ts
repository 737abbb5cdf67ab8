/** The least box in the world that holds a storm at every stage of its life. */
import type { Vec3 } from '../../../schemas/field';
import { clamp } from '../../../schemas/math';
import type { Preset } from '../../../schemas/preset';
import type { Scene } from '../../../schemas/scene';
import { anvilEllipse, anvilRadius, plumeOutline } from '../../runtime/anvil';
import { steersAnvil } from '../../runtime/steering';
import { boxAround, cornersOf, downwindOf, footprintBox, uprightBox, type Box } from '../../runtime/storm-extent';
import type { StormState } from '../../runtime/storm-state';
import { stormParts } from '../../runtime/structure';

const stations = 128;
/** The shape shader's lobes move the anvil's rim by up to a twentieth. */
const lobed = 1.06;

/** It ends at the ground, and `reach` metres from the axis. */
export function worldBox({ preset, position }: StormState, layer: Scene['layer'], reach: number): Box {
  const parts = stormParts(preset, layer);
  const withoutAnvil = uprightBox({ ...preset, anvil: { ...preset.anvil, strength: 0 } }, layer, parts);
  const upright = [...cornersOf(withoutAnvil), ...anvilOutline(preset, layer)];
  const [cos, sin] = downwindOf(preset);
  const inWorld = (x: number, y: number, z: number): Vec3 => [
    position[0] + clamp(x * cos - y * sin, -reach, reach),
    position[1] + clamp(x * sin + y * cos, -reach, reach),
    Math.max(z, 0),
  ];
  return boxAround(upright.flatMap(([x, y, z]) => [inWorld(x, y, z), inWorld(x + parts.lean, y, z)]));
}

/** Points around the anvil in upright space. The corners of its map are empty, and would waste half of a texture. */
function anvilOutline(preset: Preset, layer: Scene['layer']): Vec3[] {
  const map = footprintBox(preset, layer);
  if (steersAnvil(preset.flow)) return cornersOf(map);
  const { radius } = preset.shape;
  const { center, axes } = anvilEllipse(preset);
  const { length, widening } = plumeOutline(preset);
  // As in the shape shader, whose twist can turn the anvil any way within twice its radius.
  const twisted = preset.anvil.twistDegrees === 0 ? 0 : 2 * anvilRadius(preset);
  const halfWidthAt = (x: number): number => {
    const along = (x / radius - center) / (axes[0] + (x / radius > center ? length : 0));
    const widest = radius * (axes[1] + widening * (1 - (1 - clamp(along, 0, 1)) ** 3));
    return Math.min(
      Math.sqrt(Math.max(widest ** 2 * (lobed ** 2 - along ** 2), twisted ** 2 - x ** 2, 0)),
      map.high[1],
    );
  };
  return Array.from(
    { length: stations + 1 },
    (_, at) => map.low[0] + ((map.high[0] - map.low[0]) * at) / stations,
  ).flatMap((x): Vec3[] => [
    [x, -halfWidthAt(x), map.low[2]],
    [x, halfWidthAt(x), map.high[2]],
  ]);
}
