/** Times the loading of clouds and the queries, and prints the figures as JSON. */
import { loadScene } from '../../cli/load-scene';
import { cloudFieldOf } from '../../engine/runtime/field/cloud-field';
import { draw } from '../../engine/runtime/random';
import { Runtime } from '../../engine/runtime/runtime';
import { contentAfter } from '../../schemas/edit/acting';
import { loadContent } from '../../schemas/edit/load-content';
import type { Vec3 } from '../../schemas/field';
import { load, memoryFiles, sceneFile } from '../unit/memory-assets';
import { defined } from '../unit/defined';

const example = 'examples/scenes/cloud-field.storm-scene.json';

/** Milliseconds of processor time, which a busy machine does not inflate. */
async function cpuMs(work: () => unknown): Promise<number> {
  const before = process.cpuUsage();
  await work();
  const { user, system } = process.cpuUsage(before);
  return (user + system) / 1000;
}

function pointsIn(count: number, reach: number, [bottom, top]: [number, number], seed: number): Vec3[] {
  return Array.from({ length: count }, (_, index) => [
    reach * (2 * draw(seed, 3 * index) - 1),
    reach * (2 * draw(seed, 3 * index + 1) - 1),
    bottom + (top - bottom) * draw(seed, 3 * index + 2),
  ]);
}

/** Queries a second: of the first million, which fill the caches, and of another million elsewhere. */
async function pointRates(sets: string[], reach: number, band: [number, number]): Promise<[number, number]> {
  const runtime = new Runtime(await loadScene(example, sets));
  const rate = async (seed: number): Promise<number> => {
    // In lots, or the collector would spend the time on a million points.
    let total = 0;
    for (let lot = 0; lot < 200; lot++) {
      const points = pointsIn(5000, reach, band, 1000 * seed + lot);
      total += await cpuMs(() => points.forEach((point) => runtime.cloudsAt(point)));
    }
    return 1e9 / total;
  };
  return [await rate(1), await rate(2)];
}

async function lineRate(): Promise<number> {
  const runtime = new Runtime(await loadScene(example, []));
  const [starts, ways] = [pointsIn(20_000, 40_000, [0, 6000], 3), pointsIn(20_000, 10_000, [0, 6000], 4)];
  const ask = ([x, y, z]: Vec3, index: number): boolean =>
    runtime.isSightBlocked(
      [x, y, z],
      [x + defined(ways[index])[0], y + defined(ways[index])[1], defined(ways[index])[2]],
    );
  return 2e7 / (await cpuMs(() => starts.forEach(ask)));
}

async function placedTimes(): Promise<Record<string, number>> {
  const lines = pointsIn(100_000, 250_000, [1500, 1700], 5).map(
    (point, index) => `{ "position": [${point.map(Math.round).join(', ')}], "size": ${400 + (index % 1500)} }`,
  );
  const files = { [sceneFile]: `{ "clouds": { "instances": [\n${lines.join(',\n')}\n] } }` };
  let [scene, content]: [Awaited<ReturnType<typeof load>>['scene'], unknown] = [undefined, undefined];
  const step = { op: 'set', path: ['clouds', 'instances', 50_000, 'size'], value: 900 } as const;
  return {
    'load and validate': await cpuMs(async () => ({ scene } = await load(files))),
    'sort into chunks': await cpuMs(() => cloudFieldOf(defined(scene))),
    'load for the scene editor': await cpuMs(
      async () => ({ content } = await loadContent('scene', sceneFile, memoryFiles(files), String)),
    ),
    'change one in the editor': await cpuMs(() =>
      cloudFieldOf(contentAfter('scene', content as never, step).value as never),
    ),
  };
}

async function measure() {
  const largest = ['clouds.field.count=100000', 'clouds.field.extent=500000'];
  const scattered = await loadScene(example, largest);
  return {
    times: { ...(await placedTimes()), 'scatter as many': await cpuMs(() => cloudFieldOf(scattered)) },
    points: {
      'all over the example': await pointRates([], 80_000, [0, 15_000]),
      'among 100,000 clouds': await pointRates(largest, 250_000, [1500, 3000]),
      'in and around the tower': await pointRates([], 8000, [0, 15_000]),
      'among the field and a deck': await pointRates(['weather.0.preset="builtin:fair"'], 80_000, [1500, 3000]),
    },
    lines: await lineRate(),
  };
}

void measure().then((result) => console.log(JSON.stringify(result)));
