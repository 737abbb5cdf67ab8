/** A thin, half-clear sheet of cloud. From above it shows the noise itself, and so how the rings have turned it. */
import type { Scene } from '../../schemas/scene';
import { plainScene, type Json } from './fixtures';
import { inTurn } from './harness';
import { aimed, opacity } from './look';
import { annulus, average, mean, minus, type Picture } from './measure';

const anvilRadius = 5000;
export const sheetCamera = aimed([0, 0, 30_000], [0, 0, 1200], 0.4 * anvilRadius);

function sheetOf(coverage: number, changes: Json[]): Promise<Scene> {
  const sheet = {
    shape: { radius: anvilRadius / 2, envelopeWidth: 0.05, coordinateScale: 2 },
    density: { amount: 0.005 },
    curves: { bodyCoverage: coverage },
  };
  return plainScene([sheet, ...changes], { layer: { bottom: 1000, height: 400 } });
}

const found: { coverage?: Promise<number>; standing?: Promise<Picture> } = {};

/** The coverage that lets half as much be hidden as full coverage does. It is searched for, as it follows the noise. */
async function findCoverage(): Promise<number> {
  const coverAt = async (coverage: number): Promise<number> =>
    mean(await opacity(sheetOf(coverage, []), sheetCamera, { width: 16, height: 16 }), annulus(0, 0.4 * anvilRadius));
  const wanted = (await coverAt(1)) / 2;
  let coverage = 0.5;
  for (let step = 0.25; step > 0.02; step /= 2) coverage += (await coverAt(coverage)) > wanted ? -step : step;
  return coverage;
}

export async function sheetScene(...changes: Json[]): Promise<Scene> {
  return sheetOf(await (found.coverage ??= findCoverage()), changes);
}

/** Its opacity from above. Places are in anvil radii, as rings are, and the picture reaches 0.4 of one. */
export async function sheet(changes: Json = {}, time = 0): Promise<Picture> {
  const picture = await opacity(sheetScene(changes), sheetCamera, { time });
  return picture.map((p) => ({ ...p, x: p.x / anvilRadius, y: p.y / anvilRadius, radius: p.radius / anvilRadius }));
}

/** The mean over a whole turn, which leaves the part of the pattern that belongs to the outline and stands still. */
async function findStanding(): Promise<Picture> {
  const [first, ...others] = await inTurn([25, 70, 115, 160, 205, 250, 295, 340], (time) => sheet({}, time));
  const values = (index: number): number[] => [first, ...others].map((picture) => picture[index]?.value ?? NaN);
  return first.map((pixel, index) => ({ ...pixel, value: average(values(index)) }));
}

/** The whole degrees, anticlockwise, by which one picture of the sheet best turns into another between two radii. */
export async function turnBetween(from: Picture, to: Picture, inner = 0.075, outer = 0.35): Promise<number> {
  const standing = await (found.standing ??= findStanding());
  const [before, after] = [minus(from, standing), minus(to, standing)];
  const side = Math.sqrt(before.length);
  const pixelWidth = (before[1]?.x ?? NaN) - (before[0]?.x ?? NaN);
  function valueAt(x: number, y: number): number {
    const [column, row] = [x / pixelWidth + (side - 1) / 2, (side - 1) / 2 - y / pixelWidth];
    const [left, top] = [Math.floor(column), Math.floor(row)];
    const onRow = (at: number): number =>
      (before[at * side + left]?.value ?? NaN) * (left + 1 - column) +
      (before[at * side + left + 1]?.value ?? NaN) * (column - left);
    return onRow(top) * (top + 1 - row) + onRow(top + 1) * (row - top);
  }
  const pixels = after.filter(annulus(inner, outer));
  const misfits = Array.from({ length: 360 }, (_, step) => {
    const angle = ((step - 180) * Math.PI) / 180;
    const [cos, sin] = [Math.cos(angle), Math.sin(angle)];
    return average(pixels.map(({ x, y, value }) => (value - valueAt(x * cos + y * sin, y * cos - x * sin)) ** 2));
  });
  return misfits.indexOf(Math.min(...misfits)) - 180;
}
