/** What is shown and offered at a value: swatches, hints and quick fixes. */
import {
  CodeAction,
  CodeActionKind,
  Color,
  ColorInformation,
  ColorPresentation,
  InlayHint,
  Uri,
  WorkspaceEdit,
  languages,
  type Disposable,
  type Event,
} from 'vscode';
import type { QuickFix } from '../service/fixes';
import type { Service } from '../service/protocol';
import { toDiagnostic } from '../workspace/diagnostics';
import { createCommand } from '../workspace/new-asset';
import { plainRange, toPosition, toRange, toTextEdit } from './convert';
import { languageId } from './names';

function toCodeAction({ title, problem, isPreferred, edits, create }: QuickFix, uri: Uri): CodeAction {
  const action = new CodeAction(title, CodeActionKind.QuickFix);
  if (create) {
    action.command = { title, command: createCommand, arguments: [Uri.parse(create)] };
  } else {
    action.edit = new WorkspaceEdit();
    action.edit.set(uri, edits.map(toTextEdit));
  }
  return Object.assign(action, { isPreferred, diagnostics: [toDiagnostic(problem)] });
}

export function registerValueFeatures(service: Service, onDidCheck: Event<void>): Disposable[] {
  return [
    languages.registerColorProvider(languageId, {
      provideDocumentColors: async ({ uri }) =>
        ((await service.colors(uri.toString())) ?? []).map(
          ({ range, color }) => new ColorInformation(toRange(range), new Color(color.red, color.green, color.blue, 1)),
        ),
      async provideColorPresentations({ red, green, blue }, { document, range }) {
        const spellings = await service.colorSpellings({ red, green, blue, alpha: 1 }, document.getText(range));
        return spellings.map((spelling) => new ColorPresentation(spelling));
      },
    }),
    languages.registerInlayHintsProvider(languageId, {
      onDidChangeInlayHints: onDidCheck,
      provideInlayHints: async ({ uri }, range) =>
        (await service.hints(uri.toString()))
          ?.map(({ position, label }) =>
            Object.assign(new InlayHint(toPosition(position), label), { paddingLeft: true }),
          )
          .filter(({ position }) => range.contains(position)),
    }),
    languages.registerCodeActionsProvider(
      languageId,
      {
        provideCodeActions: async ({ uri }, range) =>
          (await service.fixes(uri.toString(), plainRange(range)))?.map((fix) => toCodeAction(fix, uri)),
      },
      { providedCodeActionKinds: [CodeActionKind.QuickFix] },
    ),
  ];
}
