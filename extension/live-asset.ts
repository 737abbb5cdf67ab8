import { Disposable, Uri, workspace, type TextDocument } from 'vscode';
import { assetKindOf } from '../schemas/kinds';
import { AssetLoader, type LoadResult } from '../schemas/load';
import { Debounce } from './debounce';
import { FilesWatcher } from './files-watcher';
import type { CompilerProblems } from './preview/compiler-problems';
import type { LiveEdits } from './preview/live-edits';
import { previewSection, reloadsOnType } from './settings';
import type { WorkspaceIndex } from './workspace/start';
import { WorkspaceFiles } from './workspace-files';

const typingPauseMs = 60;
/** How many of the assets that lead to a part of a storm are tried for one that shows it. */
const triedUsers = 8;

export interface Surroundings {
  index: WorkspaceIndex;
  edits: LiveEdits;
  compilerProblems: CompilerProblems;
}

/** The workspace's files, with what visual editors have made of them. */
class EditedFiles extends WorkspaceFiles {
  constructor(private readonly edits: LiveEdits) {
    super(reloadsOnType());
  }

  override async size(file: string): Promise<number | undefined> {
    return this.edits.textOf(file)?.length ?? super.size(file);
  }

  override async readText(file: string): Promise<string> {
    return this.edits.textOf(file) ?? super.readText(file);
  }
}

/** Loads an asset, and loads it again whenever it or a file that it refers to may have changed. */
export class LiveAsset {
  /** Absent while a load is under way. */
  result?: LoadResult;
  /** The preset or scene that a profile, flow map or noise is shown on. */
  user?: string;
  private users: Promise<string[]>;
  /** NaN once disposed, which no load matches. */
  private latestLoad = 0;
  private readonly files: EditedFiles;
  private readonly loader: AssetLoader;
  private readonly watcher = new FilesWatcher(() => this.readAfresh());
  private readonly afterTyping = new Debounce(typingPauseMs, () => void this.load());
  private readonly subscriptions: Disposable;

  /** `onChange` is also called for a gesture on a profile or flow map. `preferredUser` is tried first. */
  constructor(
    readonly uri: Uri,
    private readonly surroundings: Surroundings,
    private readonly onChange: (result: LoadResult) => void,
    private readonly preferredUser?: Uri,
  ) {
    const { edits, index } = surroundings;
    this.files = new EditedFiles(edits);
    this.loader = new AssetLoader(this.files);
    const onEdit = ({ uri, isUntitled }: TextDocument): void => {
      if (!this.watcher.includes(uri)) return;
      if (edits.isFollowed(uri.toString())) return this.readAgain(uri.toString());
      if (!reloadsOnType() && !isUntitled) return;
      this.loader.forget(uri.toString());
      this.afterTyping.schedule();
    };
    this.subscriptions = Disposable.from(
      this.watcher,
      this.afterTyping,
      // The watcher reports a save too, but later, and then every file is read again.
      workspace.onDidSaveTextDocument((document) => {
        if (!this.watcher.includes(document.uri)) return;
        this.files.noteSaved(document);
        this.readAgain(document.uri.toString());
      }),
      workspace.onDidChangeTextDocument(({ document }) => onEdit(document)),
      workspace.onDidCloseTextDocument(onEdit),
      workspace.onDidGrantWorkspaceTrust(() => this.readAfresh()),
      workspace.onDidChangeConfiguration(
        (change) => change.affectsConfiguration(`${previewSection}.reload`) && this.readAfresh(),
      ),
      edits.onDidChange(({ file, isTextChanged }) => {
        if (!this.watcher.includes(Uri.parse(file))) return;
        if (isTextChanged) this.readAgain(file);
        else if (this.result) onChange(this.result);
      }),
      index.onDidChange(() => void this.reconsiderUsers()),
    );
    this.users = this.findUsers();
    this.watcher.watch([uri]);
    void this.load();
  }

  /** A profile, a flow map or a noise is not a storm, and is shown on one. */
  get needsUser(): boolean {
    return ['profile', 'flow', 'noise'].includes(assetKindOf(this.uri.path) ?? '');
  }

  dispose(): void {
    this.latestLoad = NaN;
    this.subscriptions.dispose();
  }

  private readAfresh(): void {
    this.files.withUnsaved = reloadsOnType();
    this.files.forget();
    this.loader.forgetAll();
    void this.load();
  }

  private readAgain(file: string): void {
    this.loader.forget(file);
    void this.load();
  }

  private async load(): Promise<void> {
    const thisLoad = ++this.latestLoad;
    this.result = undefined;
    const { result, user } = await this.loadOnUser();
    if (thisLoad !== this.latestLoad) return;
    [this.result, this.user] = [result, user];
    this.watcher.watch(result.dependencies.map((file) => Uri.parse(file)));
    this.onChange(result);
  }

  /** It stays on one user, through errors too, for as long as that uses it. */
  private async loadOnUser(): Promise<{ result: LoadResult; user?: string }> {
    const { loader, user } = this;
    const on = (shownOn?: string): Promise<LoadResult> => loader.load(this.uri.toString(), { shownOn });
    const isOn = ({ origins }: LoadResult, file: string): boolean => [...origins.values()].includes(file);
    const result = await on(user);
    if (!result.scene || (user && isOn(result, user))) return { result, user };
    for (const candidate of await this.users) {
      const tried = await on(candidate);
      if (tried.scene && isOn(tried, candidate)) return { result: tried, user: candidate };
    }
    return { result };
  }

  private async reconsiderUsers(): Promise<void> {
    const [known, users] = await Promise.all([this.users, this.findUsers()]);
    this.users = Promise.resolve(users);
    if (!this.user && users.length > 0 && String(users) !== String(known)) this.readAfresh();
  }

  private async findUsers(): Promise<string[]> {
    if (!this.needsUser) return [];
    const rank = (file: string): number =>
      file === this.preferredUser?.toString() ? 0 : assetKindOf(file) === 'preset' ? 1 : 2;
    const users = (await this.surroundings.index.usersOf(this.uri)).map(String);
    return users.sort((a, b) => rank(a) - rank(b)).slice(0, triedUsers);
  }
}
