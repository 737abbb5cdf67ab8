/** What the two renderers' pages have in common: the picture, the camera's path and the way that frames are timed. */
import { liveRequest } from '../../engine/bench/live-run';
import type { FrameRequest } from '../../engine/renderer/renderer';
import { defaultPreset } from '../../schemas/preset';
import type { QualityName } from '../../schemas/preview-options';
import { sceneOf } from '../../schemas/scene';

const untimedFrames = 4;
const timedFrames = 12;

export interface Contender {
  adapter: string;
  /** Draws a frame on the canvas, and returns once the GPU has finished it. */
  draw(request: FrameRequest): Promise<void>;
  /** Ends the work that it leaves until after its first frame. */
  catchUp?(): Promise<void>;
  /** The cloud's opacity in each pixel of the last frame, as RGBA bytes. */
  opacity(request: FrameRequest): Promise<Uint8Array>;
}

export interface Result {
  adapter: string;
  /** From having its files in memory: setting up, compiling, baking and one frame. */
  firstFrameMs: number;
  /** The work left until after that: compiling what other scenes need, and smaller kernels for this one. */
  catchUpMs: number;
  /** The mean, since work that is spread over frames counts too. */
  frameMs: number;
  /** The share of the picture that cloud at least half hides. */
  cover: number;
  /** The last frame, as a PNG data URL. */
  picture: string;
}

/** The default storm from the ground, near enough to fill most of the sky. The horizon is at the foot of the picture. */
function startOf(quality: QualityName, { width, height }: HTMLCanvasElement): FrameRequest {
  const distance = 1.55 * defaultPreset.shape.radius;
  return {
    scene: sceneOf(defaultPreset),
    time: 0,
    camera: { position: [0, -distance, 100], target: [0, 0, 0.42 * distance], fovDegrees: 50 },
    width,
    height,
    quality,
    view: 'final',
  };
}

export async function runContest(
  quality: QualityName,
  setUp: (canvas: HTMLCanvasElement, start: FrameRequest) => Promise<Contender>,
): Promise<Result> {
  const canvas = document.querySelector('canvas') as HTMLCanvasElement;
  const start = startOf(quality, canvas);
  const began = performance.now();
  const contender = await setUp(canvas, start);
  await contender.draw(liveRequest(start, 0));
  const ends = [performance.now()];
  await contender.catchUp?.();
  const caughtUp = performance.now();
  for (let step = 1; step < untimedFrames + timedFrames; step++) {
    await contender.draw(liveRequest(start, step));
    ends.push(performance.now());
  }
  const picture = canvas.toDataURL();
  const opacity = await contender.opacity(liveRequest(start, ends.length - 1));
  const cloudy = opacity.filter((value, index) => index % 4 === 0 && value > 127);
  return {
    adapter: contender.adapter,
    firstFrameMs: (ends[0] ?? NaN) - began,
    catchUpMs: caughtUp - (ends[0] ?? NaN),
    frameMs: ((ends.at(-1) ?? NaN) - (ends[untimedFrames - 1] ?? NaN)) / timedFrames,
    cover: cloudy.length / (opacity.length / 4),
    picture,
  };
}
