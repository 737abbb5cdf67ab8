import assert from 'node:assert/strict';
import { encode } from 'fast-png';
import type { Scene } from '../../schemas/scene';
import { load, sceneFile, type Files } from './memory-assets';

/** A scene that has no errors, with the files that it refers to. */
export async function sceneFrom(written: object, files: Files = {}): Promise<Scene> {
  const { scene, problems } = await load({ [sceneFile]: written, ...files });
  assert.ok(scene, JSON.stringify(problems));
  return scene;
}

/** From 0 to `end`, both included. */
export const timesTo = (end: number, steps: number): number[] =>
  Array.from({ length: steps + 1 }, (_, step) => (end * step) / steps);

export const stepsOf = (values: number[]): number[] =>
  values.slice(1).map((value, index) => value - (values[index] as number));

export const largestStep = (values: number[]): number => Math.max(...stepsOf(values).map(Math.abs));

/** 16-bit grey. Row 0 is the top of the picture. */
export function heightPng(width: number, height: number, levelAt: (column: number, row: number) => number): Uint8Array {
  const data = new Uint16Array(width * height).map((_, at) => levelAt(at % width, Math.floor(at / width)));
  return encode({ width, height, data, depth: 16, channels: 1 });
}
