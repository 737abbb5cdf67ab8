/** Every asset of a workspace with its problems, kept current. The editor and `validate` both report from it. */
import { assetKindOf } from '../kinds';
import { AssetLoader, type LoadResult } from '../load';
import { refusedFile } from '../load/read';
import { isError, tallyOf, type Summary } from '../problem';
import { messageOf } from '../wording';
import { placeOf, type FileTree } from './file-tree';
import { ProblemLedger } from './problem-ledger';
import { Readers } from './readers';
import { searchRoot, type Root } from './search';

type Outcome = Pick<LoadResult, 'problems' | 'dependencies'>;

/** What has happened since the last round of checking began. */
interface News {
  isAllNew: boolean;
  /** Files and folders that came or went. */
  moved: Set<string>;
  /** Files that have other contents. */
  edited: Set<string>;
}

const noNews = (): News => ({ isAllNew: false, moved: new Set(), edited: new Set() });

/** One asset that breaks the loader must not keep the others from being checked. */
function failure(asset: string, error: unknown): Outcome {
  const { problems } = refusedFile(asset, 'unreadable-file', `This file cannot be checked: ${messageOf(error)}`);
  return { problems, dependencies: [asset] };
}

/** Tell it what has happened, and it answers for that once `update` has resolved. */
export class AssetIndex {
  readonly problems = new ProblemLedger();
  /** Goes up with each asset that is checked or dropped. */
  revision = 0;
  private loader: AssetLoader;
  private roots: Root[] = [];
  private readonly found = new Set<string>();
  private readonly held = new Set<string>();
  private readonly outcomes = new Map<string, Outcome>();
  private readonly readers: Readers;
  private readonly latestLoads = new Map<string, Promise<Outcome | undefined>>();
  private news = noNews();
  private rounds = Promise.resolve();
  private isInRound = false;
  private readonly typed = new Set<string>();
  private typing = Promise.resolve();

  /** `lanes` is how many assets are loaded at once. More than one pays where each read is a round trip. */
  constructor(
    private readonly tree: FileTree,
    private readonly lanes = 1,
  ) {
    this.loader = new AssetLoader(tree);
    this.readers = new Readers(tree);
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
    this.noteTyped(file);
  }

  noteEdited(file: string): void {
    this.news.edited.add(file);
  }

  /** An edit that someone is waiting to see checked. */
  noteTyped(file: string): void {
    this.typed.add(file);
  }

  /** A file or folder was created, deleted or replaced. For a folder, no note is needed of what is in it. */
  noteMoved(file: string): void {
    this.news.moved.add(file);
  }

  /** Takes in only what was typed, without waiting for an `update` that is under way. */
  updateTyped(): Promise<void> {
    const checkTyped = (): Promise<void> => {
      const files = [...this.typed];
      this.typed.clear();
      // The round may be half way through an asset that is not yet known to lead here.
      if (this.isInRound) files.forEach((file) => this.noteEdited(file));
      return this.check(this.staleAfter(files));
    };
    return (this.typing = this.typing.then(checkTyped, checkTyped));
  }

  update(): Promise<void> {
    const catchUp = async (): Promise<void> => {
      await this.updateTyped();
      while (this.news.isAllNew || this.news.moved.size + this.news.edited.size > 0) await this.round();
    };
    return (this.rounds = this.rounds.then(catchUp, catchUp));
  }

  /** Those that the search finds, in order of path. */
  assets(): string[] {
    return [...this.found].sort();
  }

  summary(): Summary {
    return { assets: this.outcomes.size, ...tallyOf(this.problems.all()) };
  }

  /** The files that have been tried and that no search has found, such as images and missing files. */
  otherFiles(): string[] {
    return this.readers.files().filter((file) => !this.found.has(file));
  }

  /** The assets that lead to a file, directly or through others, in order of path. */
  usersOf(file: string): string[] {
    return this.readers
      .of(file)
      .filter((asset) => asset !== file)
      .sort();
  }

  /**
   * The assets to read for references to or from what is at these paths. One with an error counts, as the loader may
   * not have come as far as its references.
   */
  mightReferTo(paths: string[]): string[] {
    const files = this.readers.filesWithin(paths);
    const users = new Set(files.flatMap((file) => this.readers.of(file)));
    const between = [...users].flatMap((user) => this.outcomes.get(user)?.dependencies ?? []);
    const unsearched = between.filter((file) => !this.found.has(file));
    const faulty = this.problems.files().filter((file) => this.problems.of(file).some(isError));
    return [...new Set([...users, ...unsearched, ...faulty])].filter(assetKindOf).sort();
  }

  /** The asset as it acts, unless it has an error or is not in the index. */
  async actingValueOf(asset: string): Promise<unknown> {
    return this.outcomes.has(asset) ? (await this.loader.loadRemembered(asset)).value : undefined;
  }

  private async round(): Promise<void> {
    const { news } = this;
    this.news = noNews();
    this.isInRound = true;
    try {
      await this.typing;
      await this.check(news.isAllNew ? await this.searchAll() : await this.searchAround(news));
    } finally {
      this.isInRound = false;
    }
  }

  private search(places?: string[]): Promise<string[]> {
    return Promise.all(this.roots.map((root) => searchRoot(this.tree, root, places))).then((found) => found.flat());
  }

  private async searchAll(): Promise<Set<string>> {
    this.loader = new AssetLoader(this.tree);
    const assets = await this.search();
    this.found.clear();
    for (const asset of assets) this.found.add(asset);
    return new Set([...this.held, ...assets, ...this.outcomes.keys()]);
  }

  private async searchAround({ moved, edited }: News): Promise<Set<string>> {
    if (moved.size === 0) return this.staleAfter([...edited]);
    const assets = await this.search([...moved].map((file) => placeOf(this.tree.pathOf(file))));
    for (const file of this.readers.filesWithin(moved)) this.found.delete(file);
    for (const asset of assets) this.found.add(asset);
    this.loader.forgetFolders();
    return new Set([...this.staleAfter([...moved, ...edited]), ...assets]);
  }

  /** Forgets what was read at these paths, and gives the assets that this bears on. */
  private staleAfter(paths: string[]): Set<string> {
    const files = [...paths, ...this.readers.filesWithin(paths)];
    for (const file of files) this.loader.forget(file);
    return new Set([...paths.filter((file) => this.held.has(file)), ...files.flatMap((file) => this.readers.of(file))]);
  }

  private async check(assets: Set<string>): Promise<void> {
    const queue = assets.values();
    const lane = async (): Promise<void> => {
      for (const asset of queue) await this.checkOne(asset);
    };
    await Promise.all(Array.from({ length: Math.min(this.lanes, assets.size) }, lane));
  }

  private async checkOne(asset: string): Promise<void> {
    const load = this.outcomeOf(asset).catch((error) => failure(asset, error));
    this.latestLoads.set(asset, load);
    const after = await load;
    const before = this.outcomes.get(asset);
    if (this.latestLoads.get(asset) === load) {
      this.latestLoads.delete(asset);
      if (after) this.outcomes.set(asset, { problems: after.problems, dependencies: after.dependencies });
      else this.outcomes.delete(asset);
      this.problems.replace(before?.problems ?? [], after?.problems ?? []);
      this.readers.replace(asset, before?.dependencies ?? [], after?.dependencies ?? []);
      this.revision++;
    }
    // No news would reach what the loader remembers of a file that nothing leads to.
    for (const file of [...(before?.dependencies ?? []), ...(after?.dependencies ?? [])]) {
      if (!this.readers.has(file)) this.loader.forget(file);
    }
    // A load that a later one has overtaken is not done until that one is.
    while (this.latestLoads.has(asset)) await this.latestLoads.get(asset);
  }

  private async outcomeOf(asset: string): Promise<Outcome | undefined> {
    if (this.found.has(asset)) return this.loader.loadRemembered(asset);
    if (!this.held.has(asset)) return undefined;
    // A document stays open for a while after its file is deleted, which is no fault.
    const isGone = (await this.tree.size(asset).catch(() => 0)) === undefined;
    return isGone ? { problems: [], dependencies: [asset] } : this.loader.loadRemembered(asset);
  }
}
