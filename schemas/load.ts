/**
 * From a file to the scene that it shows: parse, check each key, follow references, apply overrides, merge what is
 * inherited, and apply the rules that involve several keys.
 */
import { assetKindOf, assetKinds, assetPatterns, type AssetKindName } from './kinds';
import type { FileReader } from './load/file-reader';
import { Library } from './load/library';
import { link, type Linking } from './load/link';
import { applyOverride, type Override } from './load/override';
import { readFile, refusedFile } from './load/read';
import { settle } from './load/settle';
import { problemAt, type Report } from './load/source';
import { isError, ProblemSet, type Problem } from './problem';
import type { Scene } from './scene';

export type { FileReader, Override };

export interface LoadOptions {
  /** For a file whose name does not tell, such as an untitled one. */
  kind?: AssetKindName;
  /** Applied in order. Their problems have `override` set. */
  overrides?: Override[];
  /**
   * A preset or scene to show a profile or flow map on, in place of the default storm. The result is then that file's,
   * with `overrides` left out. It is ignored if that file no longer exists, or does not use the asset.
   */
  shownOn?: string;
}

export interface LoadResult {
  /** Undefined if there is any error, in the file or in one that it refers to. Parts are shared: do not modify it. */
  scene: Scene | undefined;
  problems: Problem[];
  /** Every file that was tried, whether or not it exists, starting with the asset itself. */
  dependencies: string[];
  /** The file that each preset, profile and flow map in the scene came from. Defaults have none. */
  origins: Map<object, string>;
}

export function loadAsset(file: string, files: FileReader, options?: LoadOptions): Promise<LoadResult> {
  return new AssetLoader(files).load(file, options);
}

/** Loads many assets, and reads the files that they share only once. It must be told when those change. */
export class AssetLoader {
  private readonly library: Library;

  constructor(private readonly files: FileReader) {
    this.library = new Library(files);
  }

  /** Reads a referenced file again the next time that it is needed. The file given to `load` is always read. */
  forget(file: string): void {
    this.library.forget(file);
  }

  async load(file: string, options: LoadOptions = {}): Promise<LoadResult> {
    const { shownOn } = options;
    if (shownOn === undefined) return this.loadAlone(file, options);
    this.forget(file);
    const user = await this.loadAlone(shownOn, {});
    const isUsed = user.scene
      ? [...user.origins.values()].includes(file)
      : (await this.files.size(shownOn)) !== undefined;
    const result = isUsed ? user : await this.loadAlone(file, options);
    return { ...result, dependencies: [...new Set([file, ...result.dependencies, ...user.dependencies])] };
  }

  private async loadAlone(file: string, options: LoadOptions): Promise<LoadResult> {
    const problems: Problem[] = [];
    const dependencies = new Set([file]);
    const origins = new Map<object, string>();
    const report: Report = (code, site, message) => problems.push(problemAt(code, site, message));
    const scene = await this.sceneOf(file, options, { library: this.library, problems, dependencies, report }, origins);
    return {
      scene: problems.some(isError) ? undefined : scene,
      problems: new ProblemSet().add(problems).sorted(),
      dependencies: [...dependencies],
      origins,
    };
  }

  private async sceneOf(
    file: string,
    options: LoadOptions,
    linking: Linking,
    origins: LoadResult['origins'],
  ): Promise<Scene | undefined> {
    const { problems, report } = linking;
    const kindName = options.kind ?? assetKindOf(file);
    const kind = kindName && assetKinds[kindName];
    const reading = kind
      ? ((await readFile(file, kind, this.files)) ?? refusedFile(file, 'unreadable-file', 'This file does not exist.'))
      : refusedFile(file, 'wrong-kind', `This file is not an asset: its name must match ${assetPatterns}.`);
    reading.problems.forEach((problem) => problems.push(problem));
    if (!kind || !reading.authored) return undefined;

    let asset = await link(kind.root, reading.authored, linking);
    // Overrides and rules would be judged against values that were only half read.
    if (problems.some(isError)) return undefined;
    for (const override of options.overrides ?? []) {
      asset = await link(kind.root, applyOverride(kind.root, asset, override, file, report), linking);
    }
    return problems.some(isError) ? undefined : kind.toScene(settle(kind, asset, report, origins));
  }
}
