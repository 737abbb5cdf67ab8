/** A thin, half-clear sheet of cloud. From above it shows the noise itself, and so how the rings have turned it. */
import type { Scene } from '../../schemas/scene';
import { plainScene, type Json } from './fixtures';
import { fromAbove, opacity, type Shot } from './look';
import { annulus, average, mean, type Picture } from './measure';

/** The sheet's body radius is 10 km, so its rings are measured in shares of 20 km. */
export const sheetCamera = fromAbove(8000, 2000);

function sheetOf(coverage: number, changes: Json[]): Promise<Scene> {
  const sheet = {
    shape: { radius: 10_000, envelopeWidth: 0.05 },
    density: { amount: 0.001 },
    curves: { bodyCoverage: coverage },
  };
  return plainScene([sheet, ...changes], { layer: { bottom: 1000, height: 2000 } });
}

const shared = globalThis as { stormwrightSheetCoverage?: Promise<number> };

/** The coverage that lets half as much be hidden as full coverage does. It is searched for, as it follows the noise. */
async function findCoverage(): Promise<number> {
  const coverAt = async (coverage: number): Promise<number> =>
    mean(await opacity(sheetOf(coverage, []), sheetCamera, { width: 16, height: 16 }), annulus(0, 8000));
  const wanted = (await coverAt(1)) / 2;
  let coverage = 0.5;
  for (let step = 0.25; step > 0.02; step /= 2) coverage += (await coverAt(coverage)) > wanted ? -step : step;
  return coverage;
}

export async function sheetScene(...changes: Json[]): Promise<Scene> {
  return sheetOf(await (shared.stormwrightSheetCoverage ??= findCoverage()), changes);
}

export function sheet(changes: Json = {}, time = 0, shot: Shot = {}): Promise<Picture> {
  return opacity(sheetScene(changes), sheetCamera, { time, ...shot });
}

/** The whole degrees, anticlockwise, by which a square picture from above best turns into another between two radii. */
export function turnBetween(before: Picture, after: Picture, inner = 1500, outer = 7000): number {
  const side = Math.sqrt(before.length);
  const metresPerPixel = (before[1]?.x ?? NaN) - (before[0]?.x ?? NaN);
  function valueAt(x: number, y: number): number {
    const [column, row] = [x / metresPerPixel + (side - 1) / 2, (side - 1) / 2 - y / metresPerPixel];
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
