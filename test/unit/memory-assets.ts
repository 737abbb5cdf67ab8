/** Loads assets from texts held in memory. */
import assert from 'node:assert/strict';
import { posix } from 'node:path';
import { loadAsset, type FileReader, type LoadOptions, type LoadResult } from '../../schemas/load';
import type { Preset } from '../../schemas/preset';
import type { Problem } from '../../schemas/problem';

/** Each file's text or bytes, or a value to write as JSON, by its absolute path. */
export type Files = Record<string, unknown>;

export const presetFile = '/a.storm.json';
export const sceneFile = '/a.storm-scene.json';

export function memoryFiles(files: Files): FileReader {
  const textOf = (file: string): string =>
    typeof files[file] === 'string' ? files[file] : JSON.stringify(files[file]);
  const bytesOf = (file: string): Uint8Array =>
    files[file] instanceof Uint8Array ? files[file] : Buffer.from(textOf(file));
  return {
    resolve: (from, path) => (from.startsWith('/') ? posix.resolve(posix.dirname(from), path) : undefined),
    size: async (file) => (file in files ? bytesOf(file).length : undefined),
    readBytes: async (file) => bytesOf(file),
    readText: async (file) => textOf(file),
    async list(folder) {
      const inside = Object.keys(files).map((file) => posix.relative(folder, file).split('/')[0] ?? '');
      return inside.filter((name) => name !== '..');
    },
  };
}

/** Loads the first of the files. */
export function load(files: Files, options?: LoadOptions): Promise<LoadResult> {
  return loadAsset(Object.keys(files)[0] ?? '', memoryFiles(files), options);
}

export const loadPreset = (content: unknown): Promise<LoadResult> => load({ [presetFile]: content });
export const loadScene = (content: unknown): Promise<LoadResult> => load({ [sceneFile]: content });

export function presetIn({ scene, problems }: LoadResult, storm = 0): Preset {
  const preset = scene?.storms[storm]?.preset;
  assert.ok(preset, JSON.stringify(problems));
  return preset;
}

export function codesIn({ problems }: LoadResult): string[] {
  return problems.map(({ code }) => code);
}

/** Asserts that there is this one problem, and that the scene is withheld exactly if it is an error. */
export function onlyProblem(result: LoadResult, code: Problem['code'], message: RegExp): Problem {
  assert.deepEqual(codesIn(result), [code], JSON.stringify(result.problems));
  const [problem] = result.problems;
  assert.ok(problem);
  assert.match(problem.message, message);
  assert.equal(result.scene === undefined, problem.severity === 'error');
  return problem;
}

export const profileFile = '/a.storm-profile.json';
export const flowFile = '/a.storm-flow.json';

export const loadProfile = (content: unknown): Promise<LoadResult> => load({ [profileFile]: content });
export const loadFlow = (content: unknown, others: Files = {}): Promise<LoadResult> =>
  load({ [flowFile]: content, ...others });
