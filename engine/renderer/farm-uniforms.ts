import type { Vec2, Vec3 } from '../../schemas/field';
import { clamp } from '../../schemas/math';
import type { Scene } from '../../schemas/scene';
import { earthRadius } from '../runtime/camera';
import { buildingsNear, windowsAt, type Building } from '../runtime/farms';
import { dot, scale, subtract } from '../runtime/vector';
import type { Frame } from './frame';
import { cameraAxes } from './frame-uniforms';
import type { Struct } from './gpu/struct-buffer';

/** `BANDS` and the length of the list in the buildings shader match these. */
const farmBands = 64;
const mostBuildings = 32;
/** Enough to choose those in view from. */
const candidates = 120;
/** Metres that the camera moves between searches. */
const searchStep = 1000;
/** Metres above which a building is too small to see. */
const highestView = 6000;
/** Metres around a building that its windows light. */
const spill = 22;
/** Radiance of a lit window against the automatic exposure, so that it holds steady as the dusk deepens. */
const windowLight = 1.3;

/** The shader's `Farms`: the nearest buildings in view. */
export function farmUniforms({ request, surroundings }: Frame): Struct {
  const { position: eye } = request.camera;
  const { forward, right, up } = cameraAxes(request);
  const bands = Array.from({ length: farmBands }, () => [0, 0, 0, 0]);
  const buildings: Struct[] = [];
  const near = eye[2] < highestView && request.view === 'final' ? candidatesNear(request.scene, eye) : [];
  for (const building of near) {
    const [x, y, z] = subtract(building.position, eye);
    const position: Vec3 = [x, y, z - (x * x + y * y) / (2 * earthRadius)];
    const reach = Math.hypot(building.size[0], building.size[1]) + spill;
    const depth = dot(position, forward);
    if (depth <= -reach) continue;
    const ranges = [right, scale(up, -1)].map((axis) => bandsAlong(axis, position, depth, reach));
    if (ranges.some(([first, last]) => first > last)) continue;
    ranges.forEach(([first, last], axis) => {
      for (const band of bands.slice(first, last + 1)) band[axis] = ((band[axis] ?? 0) | (1 << buildings.length)) >>> 0;
    });
    const { levels, color } = windowsAt(building, surroundings.sky);
    buildings.push({
      position,
      roof_height: building.roofHeight,
      size: building.size,
      wall_color: building.wallColor,
      roof_color: building.roofColor,
      window_color: scale(color, building.kind === 'house' ? windowLight : 0),
      windows: levels,
      heading: building.heading,
    });
    if (buildings.length === mostBuildings) break;
  }
  return { buildings, bands };
}

let lastSearch: { terrain: Scene['terrain']; place: string; buildings: Building[] } | undefined;

function candidatesNear(scene: Scene, [east, north]: Vec3): Building[] {
  const snapped = (metres: number): number => searchStep * Math.round(metres / searchStep);
  const place: Vec2 = [snapped(east), snapped(north)];
  if (lastSearch?.terrain !== scene.terrain || lastSearch.place !== place.join()) {
    lastSearch = { terrain: scene.terrain, place: place.join(), buildings: buildingsNear(scene, place, candidates) };
  }
  return lastSearch.buildings;
}

/** The first and last band that a ball may show in. `axis` reaches the edge of the picture one unit ahead. */
function bandsAlong(axis: Vec3, position: Vec3, depth: number, reach: number): [number, number] {
  const size = Math.sqrt(dot(axis, axis));
  const aside = dot(position, axis) / size;
  const [near, far] = [Math.max(depth - reach, 1e-3) * size, (depth + reach) * size];
  const low = (aside - reach) / (aside < reach ? near : far);
  const high = (aside + reach) / (aside > -reach ? near : far);
  const band = (end: number): number => Math.floor(clamp(0.5 + 0.5 * end, -1, 2) * farmBands);
  return [Math.max(band(low), 0), Math.min(band(high), farmBands - 1)];
}
