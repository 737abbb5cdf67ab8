/** Times the cloud field on a GPU, and prints the figures as JSON. Usage: field-frames.js [WIDTHxHEIGHT] [FRAMES] */
import { withGpu, type GpuSession } from '../../cli/gpu';
import { loadScene } from '../../cli/load-scene';
import { timeLiveRun } from '../../engine/bench/live-run';
import { PassTimer } from '../../engine/bench/pass-timer';
import { percentile } from '../../engine/bench/statistics';
import type { FrameRequest } from '../../engine/renderer/renderer';
import type { Vec3 } from '../../schemas/field';
import { cameraAt } from '../../schemas/scene/camera-path';

const example = 'examples/scenes/cloud-field.storm-scene.json';
const [width = 1920, height = 1080] = process.argv[2]?.split('x').map(Number) ?? [];
const frames = Number(process.argv[3] ?? 240);
/** That of the example: metres of side for each square root of a cloud. */
const spacing = 1600;
const metresPerFrame = 100;

async function requestFor(camera: number, sets: string[] = []): Promise<FrameRequest> {
  const scene = await loadScene(example, sets);
  const placed = scene.cameras[camera];
  if (!placed) throw new Error(`The example has no camera ${camera}.`);
  return { scene, time: 0, camera: cameraAt(placed, 0), width, height, quality: 'high', view: 'final' };
}

/** Around the first camera, so that a small field is in view too. */
const atEqualDensity = (count: number, seed = 1): string[] => [
  `clouds.field={"count":${count},"seed":${seed},"extent":${spacing * Math.sqrt(count)},"center":[-26000,-30000]}`,
];

async function orbit({ device, renderer }: GpuSession, request: FrameRequest) {
  const { frameMs, gpuMs, passes } = await timeLiveRun(device, renderer, request, { warmUp: 80, frames });
  return { frameMs, gpuMs, fieldMs: passes.field ?? 0, shadowMs: passes['field shadow'] ?? 0 };
}

/** The mean over three seeds, since the clouds that happen to stand near the camera count for much. */
async function orbitAmong(gpu: GpuSession, count: number) {
  const runs: Awaited<ReturnType<typeof orbit>>[] = [];
  for (const seed of [1, 2, 3]) runs.push(await orbit(gpu, await requestFor(0, atEqualDensity(count, seed))));
  const mean = (key: 'frameMs' | 'gpuMs' | 'fieldMs'): number => runs.reduce((sum, run) => sum + run[key] / 3, 0);
  return { frameMs: mean('frameMs'), gpuMs: mean('gpuMs'), fieldMs: mean('fieldMs') };
}

/** Each frame's time in script or on the GPU, flying east across chunks of a field that has not been drawn before. */
async function flight({ device, renderer }: GpuSession, run: number, isOnGpu: boolean) {
  const start = await requestFor(0, [
    ...atEqualDensity(100_000),
    `clouds.field.altitude=${1600 + run / 1000}`,
    'storms.0.preset.lightning.enabled=false',
  ]);
  const at = (frame: number): FrameRequest => {
    const east = ([x, y, z]: Vec3): Vec3 => [x + metresPerFrame * frame, y, z];
    const camera = { ...start.camera, position: east(start.camera.position), target: east(start.camera.target) };
    return { ...start, time: (frame + 20) / 60, camera };
  };
  await renderer.prepare(start);
  for (let frame = -20; frame < 0; frame++) renderer.draw(at(frame));
  const uploads = renderer.work.chunkUploads;
  const timer = (renderer.profiler = isOnGpu ? new PassTimer(device, true) : undefined);
  const script = [];
  for (let frame = 0; frame < frames; frame++) {
    await device.queue.onSubmittedWorkDone();
    const began = performance.now();
    renderer.draw(at(frame));
    script.push(performance.now() - began);
    timer?.endFrame();
  }
  renderer.profiler = undefined;
  const gpu = (await timer?.finish())?.map(({ passes }) => Object.values(passes).reduce((sum, time) => sum + time));
  return { times: gpu ?? script, chunks: renderer.work.chunkUploads - uploads };
}

/** The machine's own hiccups fall on other frames in each run, and the cost of streaming on the same ones. */
function spread(runs: number[][]) {
  const least = runs[0]?.map((_, frame) => Math.min(...runs.map((times) => times[frame] ?? Infinity))) ?? [];
  const ratio = (times: number[]): number => Math.max(...times) / percentile(times, 0.5);
  return { medianMs: percentile(least, 0.5), worst: ratio(least), worstInOneRun: Math.max(...runs.map(ratio)) };
}

void withGpu(async (gpu) => {
  // The first run is slowed by the script's and the GPU's warming up.
  await orbit(gpu, await requestFor(0));
  const views = {
    'no field': await orbit(gpu, await requestFor(0, ['clouds.field.count=0'])),
    flight: await orbit(gpu, await requestFor(0)),
    ground: await orbit(gpu, await requestFor(1)),
    above: await orbit(gpu, await requestFor(2)),
    '1,000 clouds': await orbitAmong(gpu, 1000),
    '100,000 clouds': await orbitAmong(gpu, 100_000),
  };
  const runs = [];
  for (let run = 0; run < 6; run++) runs.push(await flight(gpu, run + 1, run >= 3));
  const times = runs.map((run) => run.times);
  const flown = { script: spread(times.slice(0, 3)), gpu: spread(times.slice(3)) };
  return { adapter: gpu.adapterName, views, flown, chunks: runs[0]?.chunks };
  // Dawn keeps a process alive.
}).then((result) => process.stdout.write(`${JSON.stringify(result)}\n`, () => process.exit(0)));
