// What `bench` and the project's scripts draw: one picture, with the options of `render`.
import { frameRequestOf, shotOptions, sizeOption } from '../engine/export/pictures/shot';
import { timeOptions } from '../engine/export/sequence';
import type { FrameRequest } from '../engine/renderer/renderer';
import { oneAsset } from './command';
import { loadScene } from './load-scene';
import { flagsOf, setFlag, setUsage, usageOf, valuesOf } from './option-flags';

/** WebGPU's default limit on the side of a texture. */
const longestSide = 8192;
const table = { ...shotOptions, size: sizeOption(longestSide), time: timeOptions.time };

export const pictureOptions = { ...flagsOf(table), ...setFlag };
export const pictureUsage = `${usageOf(table)}\n${setUsage}`;

export interface PictureRequest extends FrameRequest {
  /** The same as a frame of a sequence at this time. */
  at(time: number): FrameRequest;
}

/** Checks the options, loads the asset and returns what to draw. */
export async function pictureRequest(
  positionals: string[],
  given: Record<string, unknown> & { set?: string[] },
): Promise<PictureRequest> {
  const asset = oneAsset(positionals, 'draw');
  const options = valuesOf(table, given);
  const shot = { scene: await loadScene(asset, given.set ?? []), options, time: options.time };
  const frames = { first: 0, last: 0, fps: 1 };
  return { ...frameRequestOf(shot), at: (time) => frameRequestOf({ ...shot, time, frames }) };
}
