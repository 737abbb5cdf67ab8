/** What the groups of GPU rows share. */
import type { GpuSession } from '../../../cli/gpu';
import { timeLiveRun, type LiveTimes } from '../../../engine/bench/live-run';
import type { FrameRequest } from '../../../engine/renderer/renderer';
import { loadScene } from '../../../library/assets';
import { generatedFiles, sceneFile, type Changes, type ViewName } from '../generated';

export type Line = string | string[];

export interface Run extends GpuSession {
  seeds: number[];
  views: ViewName[];
  /** Whether to list each view's stages. */
  stages: boolean;
}

export type Group = (run: Run) => AsyncGenerator<Line>;

/** A software adapter draws a tenth of each side, and few frames. It shows that the rows work, and meets no target. */
export const scaled = ({ isSoftware }: Run, length: number): number => (isSoftware ? Math.ceil(length / 10) : length);
export const target = ({ isSoftware }: Run, text: string): string => (isSoftware ? '' : text);

export function sizeOf(run: Run, height: number): { width: number; height: number; text: string } {
  const size = { width: scaled(run, Math.round((height * 16) / 9)), height: scaled(run, height) };
  return { ...size, text: `${size.width}x${size.height}` };
}

export async function requestOf(run: Run, seed: number, view: ViewName, changes?: Changes, rows = 1080) {
  const scene = await loadScene(sceneFile, { files: generatedFiles(seed, changes) });
  const camera = scene.cameras.find(({ name }) => name === view) as FrameRequest['camera'];
  const { width, height } = sizeOf(run, rows);
  return { scene, camera, width, height, time: 0, quality: 'high', view: 'final' } as FrameRequest;
}

export function timed(
  { device, renderer, isSoftware }: Run,
  request: FrameRequest,
  frames: number,
): Promise<LiveTimes> {
  return timeLiveRun(device, renderer, request, isSoftware ? { warmUp: 4, frames: 6 } : { warmUp: 40, frames });
}

/** The script is timed as it runs once V8 has optimised it, which takes about this many frames. */
export async function warmScript(run: Run): Promise<void> {
  await timed(run, await requestOf(run, run.seeds[0], 'far', {}, 108), 1500);
}

export const casesOf = ({ seeds, views }: Run) =>
  seeds.flatMap((seed) => views.map((view) => ({ seed, view, label: `storm ${seed}, ${view}` })));
