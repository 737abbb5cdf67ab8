/** Prints, as JSON, how long noises take from the recipe to a finished volume, and to the editor's pictures. */
import { openGpu } from '../../cli/gpu';
import { percentile } from '../../engine/bench/statistics';
import { Context } from '../../engine/renderer/gpu/context';
import { Recorder } from '../../engine/renderer/gpu/recorder';
import { bakeNoise, noiseVolume } from '../../engine/renderer/noise-bake';
import { noiseChannel, type Noise, type NoiseChannel } from '../../schemas/noise';
import { defaultPreset } from '../../schemas/preset';
import { linkedShaders } from '../../shaders/linked';
import { sliceSampling, surveySampling } from '../../webview/editors/noise/noise-samples';

const { shape } = defaultPreset.noise;
const fourOf = (resolution: number, type: NoiseChannel['type'], octaves: number): Noise => ({
  ...shape,
  resolution,
  channels: Array(4).fill({ ...noiseChannel.default, type, octaves }),
});

const cases: [name: string, noises: Noise[], isHeavy?: true][] = [
  ['the three built-in noises', Object.values(defaultPreset.noise)],
  ['128³, the four channels of builtin:shape', [{ ...shape, resolution: 128 }]],
  ['128³, four Perlin-Worley channels of 5 octaves', [fourOf(128, 'perlinWorley', 5)], true],
  ['128³, four curl channels of 5 octaves', [fourOf(128, 'curl', 5)], true],
  ['256³, four Perlin-Worley channels of 6 octaves', [fourOf(256, 'perlinWorley', 6)], true],
];

/** Each run has a seed of its own, and the first is not counted. */
async function median(runs: number, work: (seed: number) => unknown): Promise<number> {
  const times = [];
  for (let seed = 0; seed <= runs; seed++) {
    const start = performance.now();
    await work(seed);
    times.push(performance.now() - start);
  }
  return percentile(times.slice(1), 0.5);
}

async function measure(): Promise<object> {
  const { device, adapterName, isSoftware } = await openGpu();
  const context = new Context(device, linkedShaders);
  const kernel = await context.kernel('noise', 'bake');
  const bakes: Record<string, number> = {};
  for (const [name, noises] of cases.filter(([, , isHeavy]) => !(isHeavy && isSoftware))) {
    bakes[name] = await median(isSoftware ? 3 : 9, async (seed) => {
      const volumes = noises.map((noise) => {
        const side = noise.resolution;
        const noise_out = noiseVolume(context.memory, [side, side, side]);
        bakeNoise(context, new Recorder(context), kernel, { ...noise, seed }, { noise_out });
        return noise_out;
      });
      await device.queue.onSubmittedWorkDone();
      context.memory.free(...volumes);
    });
  }
  const editor = await median(9, (seed) => {
    sliceSampling({ ...shape, seed }, 2, { plane: 'xy', at: 0, side: shape.resolution }).run();
    surveySampling({ ...shape, seed }, 2).run();
  });
  return { adapterName, bakes, editor };
}

// Dawn keeps a process alive.
void measure().then((result) => process.stdout.write(`${JSON.stringify(result)}\n`, () => process.exit(0)));
