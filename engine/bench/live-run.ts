import type { FrameRequest, Renderer } from '../renderer/renderer';
import { orbitCamera } from '../runtime/camera';
import { aboveGround } from '../runtime/camera-path';
import { terrainOf } from '../runtime/terrain';
import { PassTimer } from './pass-timer';
import { percentile } from './statistics';

const stepsPerSecond = 60;
const orbitDegreesPerSecond = 10;

export interface LiveTimes {
  /** Median and 99th percentile of the time from the end of one frame to the end of the next. */
  frameMs: number;
  p99Ms: number;
  /** Time on the host's clock for the whole run, per frame. */
  wallMs: number;
  /** Median time per stage. Empty on a device without timestamps. */
  passes: Record<string, number>;
  lastRequest: FrameRequest;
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
 * Times `frames` frames as a preview draws them, the copy to the screen included, after `warmUp` untimed ones. With
 * timestamps the frames are queued back to back and timed on the GPU's clock; without, each is waited for.
 */
export async function timeLiveRun(
  device: GPUDevice,
  renderer: Renderer,
  start: FrameRequest,
  { warmUp, frames }: { warmUp: number; frames: number },
): Promise<LiveTimes> {
  await renderer.prepare(start.quality);
  const screen = device.createTexture({
    size: [start.width, start.height],
    format: 'rgba8unorm',
    usage: GPUTextureUsage.COPY_DST,
  });
  const draw = (step: number): void => {
    renderer.draw(liveRequest(start, step));
    renderer.present(screen);
  };
  for (let step = 0; step < warmUp; step++) draw(step);
  await device.queue.onSubmittedWorkDone();

  const timer = device.features.has('timestamp-query') ? new PassTimer(device) : undefined;
  renderer.profiler = timer?.profiler;
  const began = performance.now();
  const hostEnds: number[] = [];
  for (let step = warmUp; step < warmUp + frames; step++) {
    draw(step);
    if (timer) timer.endFrame();
    else await device.queue.onSubmittedWorkDone();
    hostEnds.push(performance.now() - began);
  }
  await device.queue.onSubmittedWorkDone();
  const wallMs = (performance.now() - began) / frames;
  renderer.profiler = undefined;
  screen.destroy();

  const timed = (await timer?.finish()) ?? [];
  const ends = timer ? timed.map(({ endMs }) => endMs) : hostEnds;
  const periods = ends.map((end, index) => end - (ends[index - 1] ?? 0));
  const stages = new Set(timed.flatMap(({ passes }) => Object.keys(passes)));
  const stageMs = (stage: string): number =>
    percentile(
      timed.map(({ passes }) => passes[stage] ?? 0),
      0.5,
    );
  return {
    frameMs: percentile(periods, 0.5),
    p99Ms: percentile(periods, 0.99),
    wallMs,
    passes: Object.fromEntries([...stages].map((stage) => [stage, stageMs(stage)])),
    lastRequest: liveRequest(start, warmUp + frames - 1),
  };
}
