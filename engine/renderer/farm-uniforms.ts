import type { Vec2, Vec3 } from '../../schemas/field';
import type { Scene } from '../../schemas/scene';
import { earthRadius } from '../runtime/camera';
import type { Windows } from '../runtime/farm-windows';
import { buildingsNear, windowsAt, type Building } from '../runtime/farms';
import type { Sky } from '../runtime/sky';
import { scale } from '../runtime/vector';
import type { Frame } from './frame';
import type { FrameRequest } from './frame-request';
import type { Struct } from './gpu/struct-buffer';
import { Latest } from '../runtime/latest';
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
/** The sine of an elevation. */
const sunOfNoLamps = 0.1;

interface Candidate {
  building: Building;
  /** Metres. */
  reach: number;
  lamps: Latest<Windows>;
}

export function mayShowFarms({ scene, camera, view }: FrameRequest): boolean {
  return scene.terrain.farms && camera.position[2] < highestView && view === 'final';
}

/** The shader's `Farms`: the nearest buildings in view, which are the same for every tile of a picture. */
export function farmUniforms({ request, surroundings }: Frame): Struct {
  const { position: eye } = request.camera;
  const boxesOf = ballsInView(request);
  const bands = new Uint32Array(4 * farmBands);
  const buildings: Struct[] = [];
  const mark = (axis: 0 | 1, span: Vec2, side: number): void => {
    // A pixel belongs to the band in which it begins.
    const last = Math.min((span[1] * farmBands) / side, farmBands - 1);
    for (let band = Math.max(Math.floor(((span[0] - 1) * farmBands) / side), 0); band <= last; band++) {
      bands[4 * band + axis] = (bands[4 * band + axis] ?? 0) | (1 << buildings.length);
    }
  };
  const near = mayShowFarms(request) ? candidatesNear(request.scene, eye) : [];
  const { sky } = surroundings;
  // No lamp burns while the sun is well up.
  const moment = sky.sun[2] > sunOfNoLamps ? [] : [sky.hour, sky.sun[2]];
  for (const { building, reach, lamps } of near) {
    const x = building.position[0] - eye[0];
    const y = building.position[1] - eye[1];
    const position: Vec3 = [x, y, building.position[2] - eye[2] - (x * x + y * y) / (2 * earthRadius)];
    const boxes = boxesOf(position, reach);
    if (boxes.length === 0) continue;
    for (const box of boxes) {
      mark(0, box[0], request.width);
      mark(1, box[1], request.height);
    }
    const lit = lamps.of(moment, () => lampsOf(building, sky));
    buildings.push({
      position,
      roof_height: building.roofHeight,
      size: building.size,
      wall_color: building.wallColor,
      roof_color: building.roofColor,
      window_color: lit.color,
      windows: lit.levels,
      heading: building.heading,
    });
    if (buildings.length === mostBuildings) break;
  }
  return { buildings, bands };
}

function lampsOf(building: Building, sky: Sky): Windows {
  const { levels, color } = windowsAt(building, sky);
  return { levels, color: scale(color, building.kind === 'house' ? windowLight : 0) };
}

let lastSearch: { terrain: Scene['terrain']; place: string; near: Candidate[] } | undefined;

function candidatesNear(scene: Scene, [east, north]: Vec3): Candidate[] {
  const snapped = (metres: number): number => searchStep * Math.round(metres / searchStep);
  const place: Vec2 = [snapped(east), snapped(north)];
  if (lastSearch?.terrain !== scene.terrain || lastSearch.place !== place.join()) {
    const near = buildingsNear(scene, place, candidates).map((building) => ({
      building,
      reach: Math.hypot(building.size[0], building.size[1]) + spill,
      lamps: new Latest<Windows>(),
    }));
    lastSearch = { terrain: scene.terrain, place: place.join(), near };
  }
  return lastSearch.near;
}
