// Prints, as JSON, the milliseconds that the sky, weather, terrain and farms of a scene take on the CPU.
import { buildingsNear } from '../../engine/runtime/farms';
import { skyAt } from '../../engine/runtime/sky';
import { terrainOf } from '../../engine/runtime/terrain';
import { weatherAt } from '../../engine/runtime/weather';
import { heightPng, sceneFrom } from '../unit/world-scenes';

function meanTime(runs: number, run: (index: number) => unknown): number {
  const start = performance.now();
  for (let index = 0; index < runs; index++) run(index);
  return (performance.now() - start) / runs;
}

const fronts = (length: number) =>
  Array.from({ length }, (_, at) => ({
    time: 10 + 20 * at,
    preset: at % 2 ? 'builtin:fair' : 'builtin:storm',
    front: {},
  }));

async function main(): Promise<void> {
  const scene = await sceneFrom({ terrain: { hills: 300 }, clock: { hoursPerSecond: 0.6, paced: true, place: {} } });
  const times: Record<string, number> = {
    'hills, the first of a process': meanTime(1, () => terrainOf(scene)),
    'hills, later ones': meanTime(20, (at) => terrainOf({ terrain: { ...scene.terrain, seed: at + 2 } })),
    'a frame of the real sky, paced': meanTime(5000, (frame) => skyAt(scene, frame / 60)),
    'a frame of the 32 nearest buildings, at 600 m/s': meanTime(5000, (frame) =>
      buildingsNear(scene, [10 * frame, 0], 32),
    ),
  };
  for (const length of [1, 8, 64]) {
    const stormy = await sceneFrom({ weather: fronts(length) });
    times[`a frame of weather for a moving camera, fronts: ${length}`] = meanTime(2000, (frame) =>
      weatherAt(stormy, (frame * length) / 100, [frame, 0]),
    );
  }
  const png = heightPng(2048, 2048, (column, row) => 30_000 + 30_000 * Math.sin(column / 50) * Math.sin(row / 70));
  const start = performance.now();
  const mapped = await sceneFrom({ terrain: { image: 'h.png' } }, { '/h.png': png });
  times['a 2048² height image, decoded'] = performance.now() - start;
  times['and made into terrain'] = meanTime(1, () => terrainOf(mapped));
  console.log(JSON.stringify(times));
}

void main();
