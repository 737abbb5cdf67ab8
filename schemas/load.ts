/**
 * From a file to the scene that it shows: parse, check each key, follow references, apply overrides, merge what is
 * inherited, and apply the rules that involve several keys.
 */
import { assetKindOf, assetKinds, assetPatterns, type AssetKind, type AssetKindName } from './kinds';
import type { Authored } from './load/authored';
import type { FileReader } from './load/file-reader';
import { Library } from './load/library';
import { link, type Linking } from './load/link';
import { applyOverride, type Override } from './load/override';
import { readFile, refusedFile, type Reading } from './load/read';
import { settle } from './load/settle';
import { problemAt, type Report } from './load/source';
import { inOrder, isError, type Problem } from './problem';
import type { Scene } from './scene';

export type { FileReader, Override };

export interface LoadOptions {
  /** For a file whose name does not tell, such as an untitled one. */
  kind?: AssetKindName;
  /** Applied in order. Their problems have `override` set. */
  overrides?: Override[];
  /**
   * A preset or scene to show a profile, flow map or noise on, in place of the default storm. The result is then that
   * file's, with `overrides` left out. It is ignored if that file no longer exists, or does not use the asset.
   */
  shownOn?: string;
}

export interface LoadResult {
  /** Undefined if there is any error, in the file or in one that it refers to. Parts are shared: do not modify it. */
  scene: Scene | undefined;
  /** The asset itself as it acts, such as a `Preset`. Undefined when `scene` is. */
  value: unknown;
  /** The same, but also there when only a rule between keys is broken. It is for an editor to mend, not to draw. */
  settled: unknown;
  problems: Problem[];
  /** Every file that was tried, whether or not it exists, starting with the asset itself. */
  dependencies: string[];
  /** The file that each asset in the scene came from. Defaults have none. */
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

  /** The same for every file and folder. */
  forgetAll(): void {
    this.library.forgetAll();
  }

  /** Notices the files that have come or gone, and the letter case of their names. */
  forgetFolders(): void {
    this.library.forgetFolders();
  }

  async load(file: string, options: LoadOptions = {}): Promise<LoadResult> {
    const { shownOn } = options;
    this.forget(file);
    if (shownOn === undefined) return this.loadRemembered(file, options);
    const user = await this.load(shownOn);
    const isUsed = user.scene
      ? [...user.origins.values()].includes(file)
      : (await this.files.size(shownOn)) !== undefined;
    const result = isUsed ? user : await this.loadRemembered(file, options);
    return { ...result, dependencies: [...new Set([file, ...result.dependencies, ...user.dependencies])] };
  }

  /** As `load`, but the file itself is not read again either unless it has been forgotten. */
  async loadRemembered(file: string, options: Omit<LoadOptions, 'shownOn'> = {}): Promise<LoadResult> {
    const problems: Problem[] = [];
    const dependencies = new Set([file]);
    const origins = new Map<object, string>();
    const report: Report = (...finding) => problems.push(problemAt(...finding));
    const linking = { library: this.library, problems, dependencies, report };
    const kindName = options.kind ?? assetKindOf(file);
    const reading = await this.read(file, kindName);
    reading.problems.forEach((problem) => problems.push(problem));

    const kind = kindName && assetKinds[kindName];
    const asset =
      kind && reading.authored && (await assemble(kind, reading.authored, file, options.overrides, linking));
    const settled = kind && asset && settle(kind, asset, report, origins);
    const value = problems.some(isError) ? undefined : settled;
    const scene = value === undefined ? undefined : kind?.toScene(value);
    return { value, settled, scene, problems: inOrder(problems), dependencies: [...dependencies], origins };
  }

  private async read(file: string, kind: AssetKindName | undefined): Promise<Reading> {
    if (!kind)
      return refusedFile(file, 'wrong-kind', `This file is not an asset: its name must match ${assetPatterns}.`);
    // What the library remembers of a file is what its name says that it is.
    const reading =
      kind === assetKindOf(file) ? this.library.read(file, kind) : readFile(file, assetKinds[kind], this.files);
    return (await reading) ?? refusedFile(file, 'unreadable-file', 'This file does not exist.');
  }
}

/** The asset with its references followed and its overrides applied. Undefined if there is any error. */
async function assemble(
  { root }: AssetKind,
  authored: Authored,
  file: string,
  overrides: Override[] = [],
  linking: Linking,
): Promise<Authored | undefined> {
  let asset = await link(root, authored, linking);
  // Overrides and rules would be judged against values that were only half read.
  if (linking.problems.some(isError)) return undefined;
  for (const override of overrides) {
    asset = await link(root, applyOverride(root, asset, override, file, linking.report), linking);
  }
  return linking.problems.some(isError) ? undefined : asset;
}
