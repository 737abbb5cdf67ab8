/** Runs an export in a tab of its own, since only a webview has a GPU. */
import { createBirpc } from 'birpc';
import { ProgressLocation, Uri, ViewColumn, window } from 'vscode';
import type { EditorExport, ExportHostFunctions } from '../../engine/export/editor-protocol';
import { describeProgress } from '../../engine/export/progress';
import { asMessage } from '../editors/messages';
import { noTimeout } from '../service/protocol';
import { loadWebviewPage } from '../webview-page';
import type { UriFolder } from './uri-folder';

/** Resolves to whether it ran to its end, and was not cancelled. Either way, no unfinished file is left. */
export async function runInTab(order: EditorExport, folder: UriFolder, extensionUri: Uri): Promise<boolean> {
  await folder.prepare();
  const title = `Exporting ${order.job.name}`;
  const panel = window.createWebviewPanel(
    'stormwright.export',
    title,
    { viewColumn: ViewColumn.Beside, preserveFocus: true },
    { retainContextWhenHidden: true },
  );
  const options = { location: ProgressLocation.Notification, title: asMessage(title), cancellable: true };
  return window.withProgress(options, async (progress, cancellation) => {
    const ended = new Promise<boolean>((resolve, reject) => {
      let shown = 0;
      const functions: ExportHostFunctions = {
        begin: () => ({ ...order, resume: order.resume || folder.lastWritten !== undefined }),
        has: (name) => folder.has(name),
        readText: (name) => folder.readText(name),
        open: (name) => folder.open(name),
        put: (staged, part) => folder.put(staged, part),
        finish: (staged) => folder.finish(staged),
        commit: (files) => folder.commit(files),
        discard: (staged) => folder.discard(staged),
        report(now) {
          progress.report({ message: describeProgress(now), increment: 100 * Math.max(now.share - shown, 0) });
          shown = Math.max(now.share, shown);
        },
        end: (failure) => (failure ? reject(new Error(failure)) : resolve(true)),
        cancel: () => resolve(false),
      };
      const { webview } = panel;
      const rpc = createBirpc<object, ExportHostFunctions>(functions, {
        post: (message) => webview.postMessage(message),
        on: (receive) => webview.onDidReceiveMessage(receive),
        // Messages travel as JSON, in which an error is empty.
        serialize: (message: { e?: Error }) => (message.e ? { ...message, e: message.e.message } : message),
        ...noTimeout,
      });
      panel.onDidDispose(() => {
        rpc.$close();
        resolve(false);
      });
      cancellation.onCancellationRequested(functions.cancel);
      loadWebviewPage(webview, extensionUri, 'export');
    });
    try {
      return await ended;
    } finally {
      panel.dispose();
      await folder.clear();
    }
  });
}
