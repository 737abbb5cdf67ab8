import { readTexture } from '../renderer/gpu/readback';
import type { FrameRequest, Renderer } from '../renderer/renderer';
import { orbitCamera } from '../runtime/camera';
import { aboveGround } from '../runtime/camera-path';
import { terrainOf } from '../runtime/terrain';
import { PassTimer, type FrameTimes } from './pass-timer';
import { percentile } from './statistics';

const stepsPerSecond = 60;
const orbitDegreesPerSecond = 10;

export interface LiveTimes {
  /** Median and 99th percentile of the time from the start of one frame to the start of the next. */
  frameMs: number;
  p99Ms: number;
  /** Median time that the GPU is at work on a frame. Where it is less than `frameMs`, the GPU waits for the host. */
  gpuMs?: number;
  /** Time on the host's clock for the whole run, per frame. */
  wallMs: number;
  /** Median time that the host takes over a frame. Without timestamps that includes waiting for it. */
  scriptMs: number;
  /** Median time per stage. Empty on a device without timestamps. */
  passes: Record<string, number>;
  lastRequest: FrameRequest;
  lastPicture: Uint8Array<ArrayBuffer>;
}

/** The request `step` frames into a run in which the camera orbits and time passes. */
export function liveRequest(start: FrameRequest, step: number): FrameRequest {
  const seconds = step / stepsPerSecond;
  return {
    ...start,
    time: start.time + seconds,
    camera: aboveGround(orbitCamera(start.camera, orbitDegreesPerSecond * seconds, 0), terrainOf(start.scene)),
  };
}

/**
 * Times `frames` frames as a preview draws them, after `warmUp` others, of which the
 * second half time the stages. With timestamps the frames are queued back to back and timed on the GPU's clock;
 * without, each is waited for.
 */
export async function timeLiveRun(
  device: GPUDevice,
  renderer: Renderer,
  start: FrameRequest,
  { warmUp, frames }: { warmUp: number; frames: number },
): Promise<LiveTimes> {
  await renderer.prepareEdits(start);
  const screen = device.createTexture({
    size: [start.width, start.height],
    format: 'rgba8unorm',
    usage: GPUTextureUsage.STORAGE_BINDING | GPUTextureUsage.COPY_SRC,
  });
  const hasTimestamps = device.features.has('timestamp-query');
  let step = 0;

  async function run(count: number, timer?: PassTimer): Promise<{ starts: number[]; timed: FrameTimes[] }> {
    renderer.profiler = timer;
    const starts: number[] = [];
    for (const end = step + count; step < end; step++) {
      starts.push(performance.now());
      renderer.present(liveRequest(start, step), screen);
      timer?.endFrame();
      if (!hasTimestamps) await device.queue.onSubmittedWorkDone();
    }
    renderer.profiler = undefined;
    await device.queue.onSubmittedWorkDone();
    return { starts: [...starts, performance.now()], timed: (await timer?.finish()) ?? [] };
  }

  await run(warmUp / 2);
  const { timed: byStage } = await run(warmUp / 2, hasTimestamps ? new PassTimer(device, true) : undefined);
  const { starts, timed } = await run(frames, hasTimestamps ? new PassTimer(device, false) : undefined);
  const lastPicture = await readTexture(device, screen, 4);
  screen.destroy();

  const periods = gapsIn(hasTimestamps ? timed.map(({ startMs }) => startMs) : starts);
  const stages = new Set(byStage.flatMap(({ passes }) => Object.keys(passes)));
  const stageMs = (stage: string): number =>
    percentile(
      byStage.map(({ passes }) => passes[stage] ?? 0),
      0.5,
    );
  return {
    frameMs: percentile(periods, 0.5),
    p99Ms: percentile(periods, 0.99),
    gpuMs: hasTimestamps
      ? percentile(
          timed.map(({ startMs, endMs }) => endMs - startMs),
          0.5,
        )
      : undefined,
    wallMs: ((starts.at(-1) ?? 0) - (starts[0] ?? 0)) / frames,
    scriptMs: percentile(gapsIn(starts), 0.5),
    passes: Object.fromEntries([...stages].map((stage) => [stage, stageMs(stage)])),
    lastPicture,
    lastRequest: liveRequest(start, step - 1),
  };
}

function gapsIn(times: number[]): number[] {
  return times.slice(1).map((time, index) => time - (times[index] ?? 0));
}
