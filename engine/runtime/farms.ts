/** Farmsteads, which give the land its scale. Each square of a grid has one, drawn from the square's own seed. */
import type { Color, Vec2, Vec3 } from '../../schemas/field';
import { lerp } from '../../schemas/math';
import { Recent } from '../../schemas/recent';
import type { Scene } from '../../schemas/scene';
import { draw, mixSeed } from './random';
import { terrainOf, type Terrain } from './terrain';

export { windowsAt } from './farm-windows';

export interface Building {
  kind: 'house' | 'barn' | 'shed';
  /** The middle of its floor, which is level with the lowest ground under it. */
  position: Vec3;
  /** A unit vector along the ridge. */
  heading: Vec2;
  /** Half its length, half its width, and the height of its eaves. */
  size: Vec3;
  /** From the eaves to the ridge. */
  roofHeight: number;
  wallColor: Color;
  roofColor: Color;
  seed: number;
}

/** Metres. Rows of trees stand along the edges of the fields. */
const fieldSide = 400;
const fieldsInSquare = 5;
const squareSide = fieldSide * fieldsInSquare;
/** From the middle of a yard to the nearest row of trees, at least. No building reaches 60 m from that middle. */
const yardClearance = 80;
/** Rise over run. */
const steepestYard = 0.08;
const sitesTried = 8;
/** The search gives up this many squares out, which only mountains bring about. */
const farthestRing = 24;
const squaresRemembered = 8192;

const white: Color = [0.72, 0.7, 0.64];
const red: Color = [0.26, 0.04, 0.03];
const weathered: Color = [0.17, 0.14, 0.11];
const tin: Color = [0.36, 0.38, 0.4];
const slate: Color = [0.06, 0.06, 0.07];

/** The least and greatest `size`, the rise of the roof over its run, and the paints. */
const styles: Record<Building['kind'], { sizes: [Vec3, Vec3]; pitch: number; walls: Color[]; roofs: Color[] }> = {
  house: {
    sizes: [
      [5.5, 3.8, 4.6],
      [7.5, 4.8, 6],
    ],
    pitch: 0.8,
    walls: [white, white, [0.62, 0.53, 0.35], [0.36, 0.42, 0.47]],
    roofs: [slate, [0.12, 0.07, 0.05], [0.05, 0.09, 0.07]],
  },
  barn: {
    sizes: [
      [9, 5.5, 4.5],
      [14, 7.5, 6.5],
    ],
    pitch: 0.75,
    walls: [red, red, weathered, white],
    roofs: [tin, tin, slate],
  },
  shed: {
    sizes: [
      [3.5, 2.5, 2.5],
      [7, 3.5, 3.4],
    ],
    pitch: 0.4,
    walls: [weathered, tin, red],
    roofs: [tin, [0.2, 0.09, 0.05]],
  },
};

interface Countryside {
  squares: Recent<Building[]>;
  last: Building[];
}

const countrysides = new WeakMap<Terrain, Countryside>();

/** Nearest first. The same list for as long as it holds the same buildings in the same order. */
export function buildingsNear(scene: Pick<Scene, 'terrain'>, [east, north]: Vec2, most: number): Building[] {
  const { farms, seed } = scene.terrain;
  const terrain = terrainOf(scene);
  const countryside = countrysides.get(terrain) ?? { squares: new Recent(squaresRemembered), last: [] };
  countrysides.set(terrain, countryside);
  const { squares, last } = countryside;

  const found: { building: Building; distance: number }[] = [];
  const [column, row] = [Math.floor(east / squareSide), Math.floor(north / squareSide)];
  for (let ring = 0; farms && ring <= farthestRing; ring++) {
    for (const [x, y] of ringAround(column, row, ring)) {
      const key = `${seed},${x},${y}`;
      for (const building of squares.get(key) ?? squares.set(key, farmIn(x, y, seed, terrain))) {
        const [dx, dy] = [building.position[0] - east, building.position[1] - north];
        found.push({ building, distance: Math.sqrt(dx * dx + dy * dy) });
      }
    }
    // Whatever lies in the rings to come is farther than these.
    if (found.filter(({ distance }) => distance <= ring * squareSide).length >= most) break;
  }
  const nearest = found
    .sort((a, b) => a.distance - b.distance)
    .slice(0, most)
    .map(({ building }) => building);
  const isSame = nearest.length === last.length && nearest.every((building, index) => building === last[index]);
  return isSame ? last : (countryside.last = nearest);
}

function* ringAround(column: number, row: number, ring: number): Generator<Vec2> {
  for (let y = -ring; y <= ring; y++) {
    for (let x = -ring; x <= ring; x += Math.abs(y) === ring ? 1 : 2 * ring) yield [column + x, row + y];
  }
}

/** In one of four fields of the square, so that neighbours are 1.4 to 2.6 km apart. None if all the sites tried are too steep. */
function farmIn(column: number, row: number, worldSeed: number, terrain: Terrain): Building[] {
  const heightAt = (east: number, north: number): number => terrain.heightAt(east, north) ?? 0;
  for (let site = 0; site < sitesTried; site++) {
    const seed = mixSeed(mixSeed(mixSeed(worldSeed, column), row), site);
    const along = (square: number, index: number): number =>
      fieldSide * (square * fieldsInSquare + 1 + Math.floor(2 * draw(seed, index))) +
      lerp(yardClearance, fieldSide - yardClearance, draw(seed, index + 1));
    const [east, north] = [along(column, 0), along(row, 2)];
    const buildings = yardAt([east, north], seed);
    if (buildings.every((building) => settle(building, heightAt))) return buildings;
  }
  return [];
}

/** The buildings stand around the yard, square to one another and roughly to the fields. */
function yardAt([east, north]: Vec2, seed: number): Building[] {
  const kinds: Building['kind'][] = ['house', 'barn'];
  if (draw(seed, 4) < 0.6) kinds.push('shed');
  if (draw(seed, 5) < 0.3) kinds.push('barn');
  const turn = (Math.PI / 2) * Math.floor(4 * draw(seed, 6)) + 0.3 * (draw(seed, 7) - 0.5);
  return kinds.map((kind, index) => {
    const own = mixSeed(seed, 8 + index);
    const { sizes, pitch, walls, roofs } = styles[kind];
    const pick = (colors: Color[], which: number): Color =>
      colors[Math.floor(colors.length * draw(own, which))] as Color;
    const size = sizes[0].map((least, axis) => lerp(least, sizes[1][axis] as number, draw(own, axis))) as Vec3;
    const bearing = turn + (Math.PI / 2) * index + 0.4 * (draw(own, 3) - 0.5);
    const distance = lerp(28, 42, draw(own, 4));
    const ridge = turn + (draw(own, 5) < 0.5 ? 0 : Math.PI / 2);
    return {
      kind,
      position: [east + distance * Math.cos(bearing), north + distance * Math.sin(bearing), 0],
      heading: [Math.cos(ridge), Math.sin(ridge)],
      size,
      roofHeight: pitch * size[1],
      wallColor: pick(walls, 6),
      roofColor: pick(roofs, 7),
      seed: own,
    };
  });
}

/** Sinks the floor to the lowest corner, so that none hangs in the air. Returns whether the ground is gentle enough. */
function settle({ position, heading, size }: Building, heightAt: (east: number, north: number) => number): boolean {
  const corner = (along: number, across: number): number =>
    heightAt(
      position[0] + along * size[0] * heading[0] - across * size[1] * heading[1],
      position[1] + along * size[0] * heading[1] + across * size[1] * heading[0],
    );
  const middle = corner(0, 0);
  const corners = [corner(-1, -1), corner(1, -1), corner(-1, 1), corner(1, 1)];
  position[2] = Math.min(middle, ...corners);
  // A slope across the width shows only in the short way to the middle of a long wall.
  const isLevel = (height: number, run: number): boolean => Math.abs(height - middle) <= steepestYard * run;
  return (
    corners.every((height) => isLevel(height, Math.hypot(size[0], size[1]))) &&
    [-1, 1].every((side) => isLevel(corner(0, side), size[1]))
  );
}
