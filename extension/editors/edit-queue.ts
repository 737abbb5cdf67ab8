import { Range, workspace, WorkspaceEdit, type TextDocument } from 'vscode';
import { EditError, type Intent } from '../../schemas/edit/intent';
import { JsonText } from '../../schemas/edit/json-text';
import type { TextEdit } from '../../schemas/edit/text-edit';
import { formatVersion } from '../../schemas/limits';
import { isReadOnly } from './read-only';

/** How long a change that made an edit fail may take to be heard of. */
const catchUpMs = 1000;

type Plan = (file: JsonText) => { edits: TextEdit[]; result: JsonText };

/**
 * Makes a document's edits one at a time, as overlapping calls of `applyEdit` fail. Each is turned into text only when
 * its turn comes, and again if someone typed in the meantime.
 */
export class EditQueue {
  private static readonly queues = new WeakMap<TextDocument, EditQueue>();
  private tail: Promise<unknown> = Promise.resolve();
  private parsed?: JsonText;

  private constructor(private readonly document: TextDocument) {}

  static of(document: TextDocument): EditQueue {
    const queue = this.queues.get(document) ?? new EditQueue(document);
    this.queues.set(document, queue);
    return queue;
  }

  /** Runs a task after every edit so far, and before any later one. */
  run<Result>(task: () => Result | Promise<Result>): Promise<Result> {
    const result = this.tail.then(task);
    this.tail = result.catch(() => undefined);
    return result;
  }

  /** One undo step. Rejects with an `EditError` if nothing was changed because it could not be. */
  edit(intent: Intent): Promise<void> {
    return this.run(() => this.apply((file) => file.edit(intent)));
  }

  /** The whole text, as one undo step. */
  replace(text: string): Promise<void> {
    return this.run(() =>
      this.apply((file) => ({
        edits: file.text === text ? [] : [{ start: 0, end: file.text.length, text }],
        result: JsonText.parse(text),
      })),
    );
  }

  /** What the text would be. */
  textAfter(intent: Intent): string {
    return this.current().edit(intent).result.text;
  }

  private current(): JsonText {
    const text = this.document.getText();
    if (this.parsed?.text !== text) this.parsed = JsonText.parse(text);
    return this.parsed;
  }

  private async apply(plan: Plan): Promise<void> {
    const { document } = this;
    if (await isReadOnly(document)) throw new EditError('The file is read-only.');
    for (;;) {
      const { version } = document;
      const file = this.current();
      const format = file.valueAt(['version']);
      if (typeof format === 'number' && format > formatVersion) {
        throw new EditError(`The file is version ${format}, which is newer than this Stormwright.`);
      }
      const { edits, result } = plan(file);
      if (edits.length === 0) return;
      const change = new WorkspaceEdit();
      for (const { start, end, text } of edits) {
        change.replace(document.uri, new Range(document.positionAt(start), document.positionAt(end)), text);
      }
      // VS Code refuses the edit if the document is no longer at the version that it was made for.
      if (await workspace.applyEdit(change)) {
        this.parsed = result;
        return;
      }
      if (!(await this.movesOnFrom(version))) throw new EditError('VS Code did not accept the edit.');
    }
  }

  private movesOnFrom(version: number): Promise<boolean> {
    return new Promise((resolve) => {
      const finish = (): void => {
        clearTimeout(timer);
        listener.dispose();
        resolve(this.document.version !== version);
      };
      const timer = setTimeout(finish, this.document.version === version ? catchUpMs : 0);
      const listener = workspace.onDidChangeTextDocument(() => this.document.version !== version && finish());
    });
  }
}
