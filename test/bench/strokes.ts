/** Times the way from the text of a profile or flow map to its texels. Run as a program, it prints one measurement. */
import { percentile } from '../../engine/bench/statistics';
import { flowLayerNames } from '../../schemas/flow';
import { assetKinds } from '../../schemas/kinds';
import { loadAsset, type FileReader } from '../../schemas/load';
import { withIntent } from '../../schemas/paint/draft';
import { FlowPainter } from '../../schemas/paint/flow';
import { ProfilePainter } from '../../schemas/paint/profile';
import type { Preset } from '../../schemas/preset';
import { strokeFile, strokesOf } from './stroke-files.mjs';

const { kind, count, options } = JSON.parse(process.argv[2] ?? '') as {
  kind: 'flow' | 'profile';
  count: number;
  options: { lists?: number; resolution?: number };
};
const extraStrokes = 30;
const median = (values: number[]): number => percentile(values, 0.5);

async function loaded(name: string, text: string): Promise<Preset> {
  const files = { size: async () => text.length, readText: async () => text } as unknown as FileReader;
  const { scene, problems } = await loadAsset(`/${name}${assetKinds[kind].suffix}`, files);
  if (!scene?.storms[0] || problems.length > 0) throw new Error(JSON.stringify(problems));
  return scene.storms[0].preset;
}

function painter(): (preset: Preset) => void {
  const layers = flowLayerNames.map((name) => ({ name, painter: new FlowPainter() }));
  const keys: ProfilePainter[] = [];
  return ({ flow, profile }) => {
    if (kind === 'flow') layers.forEach(({ name, painter }) => painter.paint(flow.layers[name], flow.resolution));
    else profile.keys.forEach((key, index) => (keys[index] ??= new ProfilePainter()).paint(key));
  };
}

async function timed(work: () => unknown): Promise<number> {
  const start = performance.now();
  await work();
  return performance.now() - start;
}

/** As it comes from a file: flat, and sharing nothing with an earlier text. */
const textOf = (strokes: number, seed = 1): string =>
  Buffer.from(strokeFile(kind, strokes, { ...options, seed })).toString();

async function measure(): Promise<object> {
  const loads = [];
  for (let seed = 1; seed <= 6; seed++) {
    const text = textOf(count, seed);
    let preset!: Preset;
    const read = await timed(async () => (preset = await loaded(`${seed}`, text)));
    loads.push({ read, replay: await timed(() => painter()(preset)) });
  }

  const paint = painter();
  let preset = await loaded('growing', textOf(count));
  paint(preset);
  const throughText = [];
  for (let more = 1; more <= extraStrokes; more++) {
    const text = textOf(count + more);
    throughText.push(await timed(async () => paint((preset = await loaded('growing', text)))));
  }
  const inPainter = [];
  const path = kind === 'flow' ? ['layers', 'lower', 'strokes'] : ['keys', 0, 'strokes'];
  for (const value of strokesOf(kind, extraStrokes, 99)) {
    const add = () => ({ ...preset, [kind]: withIntent(kind, preset[kind], { op: 'insert', path, value }) });
    inPainter.push(await timed(() => paint((preset = add()))));
  }

  const [first, ...later] = loads;
  return {
    first: (first?.read ?? NaN) + (first?.replay ?? NaN),
    read: median(later.map(({ read }) => read)),
    replay: median(later.map(({ replay }) => replay)),
    throughText: median(throughText),
    inPainter: median(inPainter),
  };
}

void measure().then((result) => console.log(JSON.stringify(result)));
