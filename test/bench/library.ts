/** Times what the library does with no GPU, on a small and a large generated scene. */
import { percentile } from '../../engine/bench/statistics';
import { draw } from '../../engine/runtime/random';
import { loadScene } from '../../library/assets';
import { Runtime, type Vec3 } from '../../library/runtime';
import { crowded, generatedFiles, sceneFile } from './generated';

const calls = 2000;

function meanMs(call: (index: number) => unknown): number {
  const start = performance.now();
  for (let index = 0; index < calls; index++) call(index);
  return (performance.now() - start) / calls;
}

/** Within 30 km of the first storm, and under 8 km. */
const pointAt = (index: number): Vec3 => [
  60_000 * (draw(1, index) - 0.5),
  60_000 * (draw(2, index) - 0.5),
  8000 * draw(3, index),
];

export async function measureLibrary(): Promise<Record<string, Record<string, number>>> {
  const results: Record<string, Record<string, number>> = {};
  for (const [label, changes] of Object.entries({ 'one storm': {}, [crowded.label]: crowded })) {
    const loads = [];
    let runtime: Runtime | undefined;
    for (let seed = 1; seed <= 5; seed++) {
      const files = generatedFiles(seed, changes);
      const start = performance.now();
      runtime = new Runtime(await loadScene(sceneFile, { files }));
      loads.push(performance.now() - start);
    }
    results[label] = {
      'from text to a runtime, the first time': loads[0] ?? NaN,
      'the same, median of 5': percentile(loads, 0.5),
      'a step of 1/60 s, with the state': meanMs(() => [runtime?.advance(1 / 60), runtime?.state()]),
      'the clouds at a point': meanMs((index) => runtime?.cloudsAt(pointAt(index))),
      'a line of sight': meanMs((index) => runtime?.isSightBlocked(pointAt(index), pointAt(index + calls))),
    };
  }
  return results;
}
