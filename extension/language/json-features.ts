/** What the editor offers for any JSON: completion, hovers, the outline, folding, selection and formatting. */
import {
  ColorThemeKind,
  CompletionItem,
  CompletionList,
  DocumentSymbol,
  FoldingRange,
  FoldingRangeKind,
  Hover,
  MarkdownString,
  SelectionRange,
  SnippetString,
  languages,
  window,
  type Disposable,
  type Position,
} from 'vscode';
import type * as plain from 'vscode-json-languageservice';
import type { Service } from '../service/protocol';
import { plainPosition, plainRange, toRange, toTextEdit } from './convert';
import { languageId } from './names';

const snippetFormat = 2;

/** The library counts kinds from 1, and the editor from 0. */
function toCompletionItem(item: plain.CompletionItem, position: Position): CompletionItem {
  const { label, kind = 1, documentation, textEdit, filterText, sortText, detail, command } = item;
  const text = textEdit?.newText ?? item.insertText ?? label;
  const range = textEdit && 'range' in textEdit ? toRange(textEdit.range) : undefined;
  return Object.assign(new CompletionItem(label, kind - 1), {
    filterText,
    sortText,
    detail,
    command,
    insertText: item.insertTextFormat === snippetFormat ? new SnippetString(text) : text,
    documentation: typeof documentation === 'object' ? new MarkdownString(documentation.value) : documentation,
    range: range?.contains(position) ? { inserting: range.with({ end: position }), replacing: range } : range,
  });
}

function toSymbol({
  name,
  detail = '',
  kind,
  range,
  selectionRange,
  children = [],
}: plain.DocumentSymbol): DocumentSymbol {
  const symbol = new DocumentSymbol(name, detail, kind - 1, toRange(range), toRange(selectionRange));
  return Object.assign(symbol, { children: children.map(toSymbol) });
}

function toSelection({ range, parent }: plain.SelectionRange): SelectionRange {
  return new SelectionRange(toRange(range), parent && toSelection(parent));
}

function toFold({ startLine, endLine, kind }: plain.FoldingRange): FoldingRange {
  const kinds: Record<string, FoldingRangeKind> = {
    comment: FoldingRangeKind.Comment,
    region: FoldingRangeKind.Region,
  };
  return new FoldingRange(startLine, endLine, kinds[kind ?? '']);
}

export function registerJsonFeatures(service: Service): Disposable[] {
  return [
    languages.registerCompletionItemProvider(
      languageId,
      {
        async provideCompletionItems({ uri }, position) {
          const list = await service.completions(uri.toString(), plainPosition(position));
          const items = list?.items.map((item) => toCompletionItem(item, position));
          return new CompletionList(items, list?.isIncomplete);
        },
      },
      ...'":/',
    ),
    languages.registerHoverProvider(languageId, {
      async provideHover({ uri }, position) {
        const isLight = [ColorThemeKind.Light, ColorThemeKind.HighContrastLight].includes(window.activeColorTheme.kind);
        const hover = await service.hover(uri.toString(), plainPosition(position), isLight ? 'light' : 'dark');
        const parts = hover?.markdown.map((part) => new MarkdownString(part));
        return parts && new Hover(parts, hover?.range && toRange(hover.range));
      },
    }),
    languages.registerDocumentSymbolProvider(languageId, {
      provideDocumentSymbols: async ({ uri }) => (await service.symbols(uri.toString()))?.map(toSymbol),
    }),
    languages.registerFoldingRangeProvider(languageId, {
      provideFoldingRanges: async ({ uri }) => (await service.folds(uri.toString()))?.map(toFold),
    }),
    languages.registerSelectionRangeProvider(languageId, {
      provideSelectionRanges: async ({ uri }, positions) =>
        (await service.selections(uri.toString(), positions.map(plainPosition)))?.map(toSelection),
    }),
    // The editor formats a whole document with this too.
    languages.registerDocumentRangeFormattingEditProvider(languageId, {
      provideDocumentRangeFormattingEdits: async ({ uri }, range, options) =>
        (await service.format(uri.toString(), plainRange(range), options))?.map(toTextEdit),
    }),
  ];
}
