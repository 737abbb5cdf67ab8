import { TextDocument, type FormattingOptions, type Range, type TextEdit } from 'vscode-json-languageservice';
import { rangeOf, type AssetText } from './asset-text';

/** More are sent as one, which the editor splits up again outside the extension host. */
const mostEdits = 1000;

/** Indents and spaces the text. Its line breaks stay, or a curve or a stroke would get a line for each number. */
export function formatting({ library, document }: AssetText, range: Range, options: FormattingOptions): TextEdit[] {
  const text = document.getText();
  const edits = library.format(document, range, { ...options, keepLines: true }).map((edit) => {
    // The library pads the inside of a list's brackets.
    const isPadding =
      text[document.offsetAt(edit.range.start) - 1] === '[' || text[document.offsetAt(edit.range.end)] === ']';
    return isPadding && edit.newText === ' ' ? { ...edit, newText: '' } : edit;
  });
  if (edits.length <= mostEdits) return edits;
  return [
    { range: rangeOf(document, { offset: 0, length: text.length }), newText: TextDocument.applyEdits(document, edits) },
  ];
}
