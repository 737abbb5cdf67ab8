/** Times a profile or flow map from its text to a finished 1080p frame. Run as a program, it prints one measurement. */
import { withGpu } from '../../cli/gpu';
import { percentile } from '../../engine/bench/statistics';
import { defaultCamera } from '../../engine/runtime/camera';
import { assetKinds } from '../../schemas/kinds';
import { withIntent } from '../../schemas/paint/draft';
import type { Scene } from '../../schemas/scene';
import { load } from '../unit/memory-assets';
import { strokeFile, strokesOf } from './stroke-files.mjs';

const { kind, count, options } = JSON.parse(process.argv[2] ?? '') as {
  kind: 'flow' | 'profile';
  count: number;
  options: { lists?: number };
};

void withGpu(async ({ device, renderer }) => {
  async function timeToDraw(sceneOf: () => Scene | Promise<Scene>): Promise<number> {
    const start = performance.now();
    const scene = await sceneOf();
    const camera = defaultCamera(scene, 0, 16 / 9);
    renderer.draw({ scene, camera, time: 0, width: 1920, height: 1080, quality: 'high', view: 'final' });
    await device.queue.onSubmittedWorkDone();
    return performance.now() - start;
  }
  let scene!: Scene;
  const open = (name: string, text: string) => async (): Promise<Scene> =>
    (scene = (await load({ [`/${name}${assetKinds[kind].suffix}`]: text })).scene as Scene);

  await timeToDraw(open('empty', '{}'));
  const loads = [];
  for (let seed = 1; seed <= 6; seed++) {
    loads.push(
      await timeToDraw(open(`${seed}`, Buffer.from(strokeFile(kind, count, { ...options, seed })).toString())),
    );
  }
  const strokes = [];
  const path = kind === 'flow' ? ['layers', 'upper', 'strokes'] : ['keys', 0, 'strokes'];
  for (const value of strokesOf(kind, 60, 99)) {
    const storms = (): Scene['storms'] =>
      scene.storms.map(({ preset, ...storm }) => ({
        ...storm,
        preset: { ...preset, [kind]: withIntent(kind, preset[kind], { op: 'insert', path, value }) },
      }));
    strokes.push(await timeToDraw(() => (scene = { ...scene, storms: storms() })));
  }
  return { first: loads[0], later: percentile(loads.slice(1), 0.5), oneMore: percentile(strokes, 0.5) };
  // Dawn keeps a process alive.
}).then((result) => process.stdout.write(`${JSON.stringify(result)}\n`, () => process.exit(0)));
