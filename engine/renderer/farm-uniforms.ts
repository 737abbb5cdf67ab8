import type { Vec2, Vec3 } from '../../schemas/field';
import type { Scene } from '../../schemas/scene';
import { earthRadius } from '../runtime/camera';
import { buildingsNear, windowsAt, type Building } from '../runtime/farms';
import { scale, subtract } from '../runtime/vector';
import type { Frame } from './frame';
import type { Struct } from './gpu/struct-buffer';
import { ballsInView } from './lens';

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

/** The shader's `Farms`: the nearest buildings in view, which are the same for every tile of a picture. */
export function farmUniforms({ request, surroundings }: Frame): Struct {
  const { position: eye } = request.camera;
  const boxesOf = ballsInView(request);
  const size = [request.width, request.height];
  const bands = Array.from({ length: farmBands }, () => [0, 0, 0, 0]);
  const buildings: Struct[] = [];
  const near = eye[2] < highestView && request.view === 'final' ? candidatesNear(request.scene, eye) : [];
  for (const building of near) {
    const [x, y, z] = subtract(building.position, eye);
    const position: Vec3 = [x, y, z - (x * x + y * y) / (2 * earthRadius)];
    const reach = Math.hypot(building.size[0], building.size[1]) + spill;
    const boxes = boxesOf(position, reach);
    if (boxes.length === 0) continue;
    for (const box of boxes) {
      box.forEach((span, axis) => {
        // A pixel belongs to the band in which it begins.
        const [first, last] = [span[0] - 1, span[1]].map((end) =>
          Math.floor((end * farmBands) / (size[axis] ?? 1)),
        ) as Vec2;
        for (const band of bands.slice(Math.max(first, 0), Math.max(last + 1, 0)))
          band[axis] = ((band[axis] ?? 0) | (1 << buildings.length)) >>> 0;
      });
    }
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
