import { TextDocument, type TextDocumentContentChangeEvent } from 'vscode-json-languageservice';

/** The service's copies of the assets that are open in the editor. */
export class Documents {
  private readonly open = new Map<string, { document: TextDocument; isUnsaved: boolean }>();

  add(file: string, version: number, text: string, isUnsaved: boolean): void {
    this.open.set(file, { document: TextDocument.create(file, 'jsonc', version, text), isUnsaved });
  }

  change(file: string, version: number, changes: TextDocumentContentChangeEvent[], isUnsaved: boolean): void {
    const document = this.get(file);
    if (document) this.open.set(file, { document: TextDocument.update(document, changes, version), isUnsaved });
  }

  delete(file: string): void {
    this.open.delete(file);
  }

  get(file: string): TextDocument | undefined {
    return this.open.get(file)?.document;
  }

  /** A saved document gives way to its file, whose bytes `validate` sees too: the editor hides their encoding. */
  unsavedText(file: string): string | undefined {
    const entry = this.open.get(file);
    return entry?.isUnsaved ? entry.document.getText() : undefined;
  }
}
