/** Every asset of a workspace with its problems, kept current. The editor and `validate` both report from it. */
import { assetKindOf } from '../kinds';
import { AssetLoader, type LoadResult } from '../load';
import { isError, tallyOf, type Summary } from '../problem';
import { PlaceMap, placeOf, type FileTree } from './file-tree';
import { ProblemLedger } from './problem-ledger';
import { searchRoot, type Root } from './search';

type Outcome = Pick<LoadResult, 'problems' | 'dependencies'>;

/** What has happened since the last round of checking began. */
class News {
  isAllNew = false;
  /** Files and folders that came or went. */
  readonly moved = new Set<string>();
  /** Files that have other contents. */
  readonly edited = new Set<string>();
}

/** Tell it what has happened, and it answers for that once `update` has resolved. */
export class AssetIndex {
  readonly problems = new ProblemLedger();
  private loader: AssetLoader;
  private roots: Root[] = [];
  private readonly found = new Set<string>();
  private readonly held = new Set<string>();
  private readonly outcomes = new Map<string, Outcome>();
  /** For each file that has been tried, the assets that led to it. An asset leads to itself. */
  private readonly readers = new Map<string, Set<string>>();
  private readonly tried = new PlaceMap();
  private news = new News();
  private rounds: Promise<unknown> = Promise.resolve();

  /** `lanes` is how many assets are loaded at once. More than one pays where each read is a round trip. */
  constructor(
    private readonly tree: FileTree,
    private readonly lanes = 1,
  ) {
    this.loader = new AssetLoader(tree);
  }

  /** Forgets all that it has read, and searches these folders. */
  scan(roots: Root[]): void {
    this.roots = roots;
    this.news.isAllNew = true;
  }

  /** Counts a file as an asset, or stops doing so, whether or not a search finds it. */
  hold(file: string, isHeld = true): void {
    if (isHeld) this.held.add(file);
    else this.held.delete(file);
    this.noteEdited(file);
  }

  noteEdited(file: string): void {
    this.news.edited.add(file);
  }

  /** A file or folder was created, deleted or replaced. For a folder, no note is needed of what is in it. */
  noteMoved(file: string): void {
    this.news.moved.add(file);
  }

  /** Resolves to the number of assets that were checked or dropped. */
  update(): Promise<number> {
    const round = this.rounds.then(() => this.catchUp());
    this.rounds = round.catch(() => void (this.news.isAllNew = true));
    return round;
  }

  /** Those that the search finds, in order of path. */
  assets(): string[] {
    return [...this.found].sort();
  }

  has(asset: string): boolean {
    return this.outcomes.has(asset);
  }

  summary(): Summary {
    return { assets: this.outcomes.size, ...tallyOf(this.problems.all()) };
  }

  /** The files that have been tried and that no search has found, such as images and missing files. */
  otherFiles(): string[] {
    return [...this.readers.keys()].filter((file) => !this.found.has(file));
  }

  /** The assets that lead to a file, directly or through others, in order of path. */
  usersOf(file: string): string[] {
    return [...(this.readers.get(file) ?? [])].filter((asset) => asset !== file).sort();
  }

  /**
   * The files to read for references to these or from them. A file with an error counts, as the loader may not have
   * come as far as its references.
   */
  mightReferTo(files: string[]): string[] {
    const users = files.flatMap((file) => this.usersOf(file));
    const between = [...new Set(users)].flatMap((user) => this.outcomes.get(user)?.dependencies ?? []);
    const unsearched = between.filter((file) => !this.found.has(file));
    const faulty = this.problems.files().filter((file) => this.problems.of(file).some(isError));
    return [...new Set([...files, ...users, ...unsearched, ...faulty])].filter(assetKindOf).sort();
  }

  /** The files that have been tried at or below these paths, in any letter case. */
  filesWithin(paths: Iterable<string>): string[] {
    return this.tried.within([...paths].map((path) => this.placeOf(path)));
  }

  /** Loads an asset from what has been read, for its value. */
  load(asset: string): Promise<LoadResult> {
    return this.loader.loadRemembered(asset);
  }

  private placeOf(file: string): string {
    return placeOf(this.tree.pathOf(file));
  }

  private async catchUp(): Promise<number> {
    const { news } = this;
    this.news = new News();
    const stale = news.isAllNew ? await this.searchAll() : await this.searchAround(news);
    const queue = stale.values();
    const lane = async (): Promise<void> => {
      for (const asset of queue) this.record(asset, await this.outcomeOf(asset));
    };
    await Promise.all(Array.from({ length: this.lanes }, lane));
    return stale.size;
  }

  private async outcomeOf(asset: string): Promise<Outcome | undefined> {
    if (this.found.has(asset)) return this.loader.loadRemembered(asset);
    if (!this.held.has(asset)) return undefined;
    // A document stays open for a while after its file is deleted, which is no fault.
    const isGone = (await this.tree.size(asset).catch(() => 0)) === undefined;
    return isGone ? { problems: [], dependencies: [asset] } : this.loader.loadRemembered(asset);
  }

  private async search(places?: string[]): Promise<string[]> {
    const assets = (await Promise.all(this.roots.map((root) => searchRoot(this.tree, root, places)))).flat();
    for (const asset of assets) this.found.add(asset);
    return assets;
  }

  private async searchAll(): Promise<Set<string>> {
    this.loader = new AssetLoader(this.tree);
    this.found.clear();
    return new Set([...(await this.search()), ...this.held, ...this.outcomes.keys()]);
  }

  private async searchAround({ moved, edited }: News): Promise<Set<string>> {
    const stale = new Set([...edited].filter((file) => this.held.has(file)));
    for (const file of this.filesWithin([...moved, ...edited])) {
      this.loader.forget(file);
      this.readers.get(file)?.forEach((asset) => stale.add(asset));
    }
    if (moved.size === 0) return stale;
    this.loader.forgetFolders();
    for (const file of this.filesWithin(moved)) this.found.delete(file);
    for (const asset of await this.search([...moved].map((file) => this.placeOf(file)))) stale.add(asset);
    return stale;
  }

  private record(asset: string, after: Outcome | undefined): void {
    const before = this.outcomes.get(asset);
    if (after) this.outcomes.set(asset, { problems: after.problems, dependencies: after.dependencies });
    else this.outcomes.delete(asset);
    this.problems.replace(before?.problems ?? [], after?.problems ?? []);
    for (const file of after?.dependencies ?? []) this.addReader(file, asset);
    for (const file of before?.dependencies ?? []) {
      if (!after?.dependencies.includes(file)) this.removeReader(file, asset);
    }
  }

  private addReader(file: string, asset: string): void {
    if (this.readers.get(file)?.add(asset)) return;
    this.readers.set(file, new Set([asset]));
    this.tried.add(this.placeOf(file), file);
  }

  private removeReader(file: string, asset: string): void {
    const readers = this.readers.get(file);
    if (!readers?.delete(asset) || readers.size > 0) return;
    this.readers.delete(file);
    this.tried.delete(this.placeOf(file), file);
    // No news would reach what the loader remembers of it.
    this.loader.forget(file);
  }
}
