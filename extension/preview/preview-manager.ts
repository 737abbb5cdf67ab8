import {
  Disposable,
  Uri,
  ViewColumn,
  commands,
  window,
  workspace,
  type FileRenameEvent,
  type WebviewPanel,
} from 'vscode';
import { assetPatterns } from '../../schemas/kinds';
import type { PreviewTarget } from '../../schemas/protocol';
import { afterRename, fileNameOf, isAsset } from '../uris';
import { Preview, type PreviewStatus } from './preview';

const viewType = 'stormwright.preview';

/** Opens and restores preview tabs, and points them at the right asset as the user moves about. */
export class PreviewManager {
  private readonly previews = new Set<Preview>();
  /** While a preview has the focus there is no active text editor, so the last asset in one is remembered. */
  private lastActive = window.activeTextEditor?.document.uri;
  private readonly subscriptions: Disposable;

  constructor(private readonly extensionUri: Uri) {
    this.subscriptions = Disposable.from(
      commands.registerCommand('stormwright.openPreviewToSide', (asset: unknown) =>
        this.openToSide(asset instanceof Uri ? asset : window.activeTextEditor?.document.uri),
      ),
      window.registerWebviewPanelSerializer(viewType, {
        deserializeWebviewPanel: async (panel, state?: { target?: PreviewTarget }) => {
          if (state?.target) this.adopt(panel, Uri.parse(state.target.uri), state.target.pinned);
          else panel.dispose();
        },
      }),
      window.onDidChangeActiveTextEditor((editor) => this.follow(editor?.document.uri)),
      workspace.onDidRenameFiles((event) => this.followRenames(event)),
    );
  }

  statuses(): PreviewStatus[] {
    return [...this.previews].map((preview) => preview.status());
  }

  reloadShaders(json: string): void {
    for (const preview of this.previews) preview.reloadShaders(json);
  }

  dispose(): void {
    this.subscriptions.dispose();
  }

  private openToSide(asset: Uri | undefined): void {
    if (!asset || !isAsset(asset)) {
      void window.showInformationMessage(`Open a ${assetPatterns} file to preview it.`);
      return;
    }
    const previews = [...this.previews];
    const existing = previews.find((preview) => preview.isShowing(asset)) ?? previews.find(({ pinned }) => !pinned);
    if (existing) {
      existing.show(asset);
      const { viewColumn } = existing.panel;
      const wouldHideText = viewColumn === window.activeTextEditor?.viewColumn;
      existing.panel.reveal(wouldHideText ? ViewColumn.Beside : viewColumn, true);
      return;
    }
    const panel = window.createWebviewPanel(
      viewType,
      `Preview ${fileNameOf(asset)}`,
      { viewColumn: ViewColumn.Beside, preserveFocus: true },
      // Otherwise each return to the tab would compile every shader and bake everything again.
      { retainContextWhenHidden: true },
    );
    this.adopt(panel, asset, false);
  }

  private adopt(panel: WebviewPanel, asset: Uri, pinned: boolean): void {
    const preview: Preview = new Preview(panel, this.extensionUri, asset, pinned, () =>
      this.follow(this.lastActive, [preview]),
    );
    this.previews.add(preview);
    panel.onDidDispose(() => this.previews.delete(preview));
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
