import { FileSystemError, FileType, Uri, workspace, type FileStat, type TextDocument } from 'vscode';
import type { FileReader } from '../schemas/load';
import { folderOf } from './uris';

/** Undefined if there is nothing at the path. */
export async function statOf(file: Uri): Promise<FileStat | undefined> {
  try {
    return await workspace.fs.stat(file);
  } catch (error) {
    if (error instanceof FileSystemError && ['FileNotFound', 'FileNotADirectory'].includes(error.code))
      return undefined;
    throw error;
  }
}

/** A folder counts as no file, even if it has the name of an asset. */
export function sizeOf(stat: FileStat | undefined): number | undefined {
  return stat && stat.type & FileType.File ? stat.size : undefined;
}

/**
 * Reads files by URI, from whichever file system holds them. Each call to `workspace.fs` is a round trip to the
 * window, so it remembers every answer: call `forget` when the files may have changed.
 */
export class WorkspaceFiles implements FileReader {
  private readonly savedTexts = new Map<string, string>();
  private readonly memories: Map<string, unknown>[] = [this.savedTexts];
  private readonly storedSize = this.askedOnce(async (file) => sizeOf(await statOf(file)));
  private readonly storedText = this.askedOnce(async (file) =>
    new TextDecoder().decode(await workspace.fs.readFile(file)),
  );
  readonly readBytes = this.askedOnce(async (file) => workspace.fs.readFile(file));
  readonly list = this.askedOnce(async (folder) => (await workspace.fs.readDirectory(folder)).map(([name]) => name));

  /** With `withUnsaved`, an editor's unsaved text stands for its file. */
  constructor(public withUnsaved: boolean) {}

  forget(): void {
    for (const memory of this.memories) memory.clear();
  }

  noteSaved(document: TextDocument): void {
    this.savedTexts.set(document.uri.toString(), document.getText());
  }

  resolve(from: string, relativePath: string): string | undefined {
    const uri = Uri.parse(from);
    return uri.scheme === 'untitled' ? undefined : Uri.joinPath(folderOf(uri), relativePath).toString();
  }

  async isTrusted(): Promise<boolean> {
    return workspace.isTrusted;
  }

  async size(file: string): Promise<number | undefined> {
    return this.editorText(file)?.length ?? this.storedSize(file);
  }

  async readText(file: string): Promise<string> {
    return this.editorText(file) ?? this.storedText(file);
  }

  private askedOnce<Answer>(ask: (uri: Uri) => Promise<Answer>): (file: string) => Promise<Answer> {
    const answers = new Map<string, Promise<Answer>>();
    this.memories.push(answers);
    return (file) => {
      const answer = answers.get(file) ?? ask(Uri.parse(file));
      answers.set(file, answer);
      return answer;
    };
  }

  private editorText(file: string): string | undefined {
    const unsaved = workspace.textDocuments.find(
      ({ uri, isUntitled, isDirty }) => (isUntitled || (this.withUnsaved && isDirty)) && uri.toString() === file,
    );
    return unsaved?.getText() ?? this.savedTexts.get(file);
  }
}
