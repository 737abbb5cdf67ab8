import {
  Disposable,
  Uri,
  TabInputCustom,
  TabInputText,
  ViewColumn,
  commands,
  window,
  workspace,
  type FileRenameEvent,
  type WebviewPanel,
} from 'vscode';
import { assetPatterns } from '../../schemas/kinds';
import type { PreviewTarget } from '../../schemas/protocol';
import type { Surroundings } from '../live-asset';
import { afterRename, fileNameOf, isAsset } from '../uris';
import type { Draft } from './live-edits';
import { EmbeddedPreview, Preview } from './preview';
import type { Playhead } from './staging';
import type { PreviewStatus, StormFeed } from './storm-feed';

const viewType = 'stormwright.preview';

/** The file in the active tab, whether that is a text editor or a visual one. */
export function activeFile(): Uri | undefined {
  const input = window.tabGroups.activeTabGroup.activeTab?.input;
  return input instanceof TabInputCustom || input instanceof TabInputText
    ? input.uri
    : window.activeTextEditor?.document.uri;
}

/** Opens and restores preview tabs, and points them at the right asset as the user moves about. */
export class PreviewManager {
  private readonly previews = new Set<Preview>();
  /** Those too that are in an editor's tab, the one that last had the focus at the end. */
  private readonly feeds = new Set<StormFeed>();
  /** While a preview has the focus there is no active editor, so the last asset in one is remembered. */
  private lastActive = activeFile();
  private readonly subscriptions: Disposable;

  constructor(
    private readonly extensionUri: Uri,
    private readonly surroundings: Surroundings,
  ) {
    const followVisualEditor = (): void => {
      const input = window.tabGroups.activeTabGroup.activeTab?.input;
      if (input instanceof TabInputCustom) this.follow(input.uri);
    };
    this.subscriptions = Disposable.from(
      commands.registerCommand('stormwright.openPreviewToSide', (asset: unknown) => {
        this.openToSide(asset instanceof Uri ? asset : activeFile());
      }),
      commands.registerCommand('stormwright.saveViewAsCamera', () => {
        const feed = this.feedOf();
        if (feed) feed.saveView();
        else void window.showInformationMessage('Open a preview, and move its camera to the view to keep.');
      }),
      window.registerWebviewPanelSerializer(viewType, {
        deserializeWebviewPanel: async (panel, state?: { target?: PreviewTarget }) => {
          if (!state?.target) return void panel.dispose();
          const { uri, pinned, handCues = [] } = state.target;
          this.adopt(panel, Uri.parse(uri), pinned).stage.setCues(uri, handCues);
        },
      }),
      window.onDidChangeActiveTextEditor((editor) => this.follow(editor?.document.uri)),
      window.tabGroups.onDidChangeTabs(followVisualEditor),
      window.tabGroups.onDidChangeTabGroups(followVisualEditor),
      workspace.onDidRenameFiles((event) => this.followRenames(event)),
    );
  }

  statuses(): PreviewStatus[] {
    return [...this.previews].map((preview) => preview.status());
  }

  reloadShaders(json: string): void {
    for (const preview of this.previews) preview.reloadShaders(json);
  }

  /** Until the result is disposed, the file's unsaved text counts in every preview that depends on it. */
  followUnsaved(file: Uri): Disposable {
    return this.surroundings.edits.followUnsaved(file);
  }

  /** Shows a gesture that is under way. It ends with `undefined`, or when the file's text changes. */
  showDraft(file: Uri, draft: Draft | undefined): void {
    this.surroundings.edits.showDraft(file, draft);
  }

  /** Holds a profile where its editor has it, until this is called with `undefined`. */
  showPlayhead(profile: Uri, playhead: Playhead | undefined): void {
    this.surroundings.edits.showPlayhead(profile, playhead);
  }

  /** Feeds the `LiveStorm` in a panel for as long as the panel lives. */
  embed(panel: WebviewPanel, asset: Uri): void {
    this.track(new EmbeddedPreview(panel, asset, this.surroundings));
  }

  /** The view of an asset, or any view: one that is in sight if possible, and of those the last to have the focus. */
  feedOf(asset?: Uri): StormFeed | undefined {
    const feeds = [...this.feeds].filter((feed) => !asset || feed.isShowing(asset));
    return feeds.findLast(({ panel }) => panel.visible) ?? feeds.at(-1);
  }

  dispose(): void {
    this.subscriptions.dispose();
  }

  openToSide(asset = activeFile()): StormFeed | undefined {
    if (!asset || !isAsset(asset)) {
      void window.showInformationMessage(`Open a ${assetPatterns} file to preview it.`);
      return undefined;
    }
    const previews = [...this.previews];
    const existing = previews.find((preview) => preview.isShowing(asset)) ?? previews.find(({ pinned }) => !pinned);
    if (existing) {
      existing.show(asset);
      const { viewColumn } = existing.panel;
      const wouldHideText = activeFile() && viewColumn === window.tabGroups.activeTabGroup.viewColumn;
      existing.panel.reveal(wouldHideText ? ViewColumn.Beside : viewColumn, true);
      return existing;
    }
    const panel = window.createWebviewPanel(
      viewType,
      `Preview ${fileNameOf(asset)}`,
      { viewColumn: ViewColumn.Beside, preserveFocus: true },
      // Otherwise each return to the tab would compile every shader and bake everything again.
      { retainContextWhenHidden: true },
    );
    return this.adopt(panel, asset, false);
  }

  private adopt(panel: WebviewPanel, asset: Uri, pinned: boolean): Preview {
    const preview: Preview = new Preview(panel, asset, this.surroundings, this.extensionUri, () =>
      this.follow(this.lastActive, [preview]),
    );
    preview.pinned = pinned;
    this.previews.add(preview);
    panel.onDidDispose(() => this.previews.delete(preview));
    this.track(preview);
    return preview;
  }

  private track(feed: StormFeed): void {
    this.feeds.add(feed);
    feed.panel.onDidChangeViewState(() => feed.panel.active && this.feeds.delete(feed) && this.feeds.add(feed));
    feed.panel.onDidDispose(() => this.feeds.delete(feed));
  }

  private follow(asset: Uri | undefined, previews: Iterable<Preview> = this.previews): void {
    if (!asset || !isAsset(asset)) return;
    this.lastActive = asset;
    for (const preview of previews) {
      // The old side of a diff is on a read-only file system of its own, and is not what the user is editing.
      const isEditable = asset.scheme === preview.asset.scheme || workspace.fs.isWritableFileSystem(asset.scheme);
      if (!preview.pinned && isEditable) preview.show(asset);
    }
  }

  private followRenames({ files }: FileRenameEvent): void {
    for (const preview of this.previews) {
      const moved = files.map(({ oldUri, newUri }) => afterRename(preview.asset, oldUri, newUri)).find(Boolean);
      if (moved && isAsset(moved)) preview.show(moved);
    }
  }
}
