import {
  commands,
  window,
  workspace,
  type Disposable,
  type ExtensionContext,
  type TextDocument,
  type Uri,
} from 'vscode';
import { visualKinds, type FromEditor } from '../../schemas/editor-protocol';
import { revealProblem } from '../preview/actions';
import type { Previews } from '../preview/start';
import type { WorkspaceIndex } from '../workspace/start';
import { showFailure } from './messages';
import { openAsText, openVisualEditor, targetOf, visualKindOf } from './open';
import { loadPreset, savePresetAs } from './presets';
import { PreviewLink } from './preview-link';
import { openReference, pickReference } from './references';
import { followStormUnder } from './storm-under';
import { viewTypeOf } from './view-types';
import { VisualEditor } from './visual-editor';

export function startEditors(context: ExtensionContext, index: WorkspaceIndex, previews: Previews): void {
  const act = (editor: VisualEditor, message: FromEditor): Promise<unknown> | undefined => {
    const { document, panel } = editor;
    switch (message.type) {
      case 'pickReference':
        return pickReference(editor, message.path, index);
      case 'openReference':
        return openReference(editor, message.path);
      case 'revealProblem':
        return revealProblem(message.problem, panel.viewColumn);
      case 'openAsText':
        return openAsText(document.uri);
      case 'savePresetAs':
        return savePresetAs(document);
      case 'loadPreset':
        return loadPreset(document, index);
    }
    return undefined;
  };
  const onFile = (name: string, action: (file: Uri | undefined) => Promise<void>): Disposable =>
    commands.registerCommand(`stormwright.${name}`, (file: unknown) => action(targetOf(file)).catch(showFailure));
  const onPreset = (name: string, action: (document: TextDocument) => Promise<void>): Disposable =>
    onFile(name, async (file) => {
      const isPreset = file && (visualKindOf(file) ?? (file.scheme === 'untitled' && 'preset')) === 'preset';
      if (!isPreset) return void window.showInformationMessage('Open a preset first.');
      await action(await workspace.openTextDocument(file));
    });

  context.subscriptions.push(
    onFile('openVisualEditor', openVisualEditor),
    onFile('openAsText', openAsText),
    onPreset('savePresetAs', savePresetAs),
    onPreset('loadPreset', (document) => loadPreset(document, index)),
    ...visualKinds.map((kind) =>
      window.registerCustomEditorProvider(
        viewTypeOf(kind),
        {
          resolveCustomTextEditor(document, panel) {
            const link = new PreviewLink(kind, document, panel, previews);
            const editor = new VisualEditor(kind, document, panel, { extensionUri: context.extensionUri, link, act });
            if (kind !== 'flow') return;
            const following = followStormUnder(document.uri, index, (storm) => editor.showStorm(storm));
            panel.onDidDispose(() => following.dispose());
          },
        },
        // Otherwise each return to the tab would start the storm view, or replay the paint, from nothing.
        { webviewOptions: { retainContextWhenHidden: true } },
      ),
    ),
  );
}
