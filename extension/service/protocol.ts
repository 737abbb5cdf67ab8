/**
 * The index and the language features run in a thread of their own, the service, so that no file is large enough to
 * hold up the extension host. Each side calls the other's functions. A file is a URI, as a string.
 */
import type { BirpcReturn } from 'birpc';
import type { Uri } from 'vscode';
import type { Problem } from '../../schemas/problem';
import type { FolderEntry } from '../../schemas/workspace/file-tree';
import type { createService } from './service';

export interface FileFacts {
  size: number;
  mtime: number;
}

export interface HostFunctions {
  /** Undefined if there is no such file. */
  stat(file: string): Promise<FileFacts | undefined>;
  read(file: string): Promise<Uint8Array>;
  entries(folder: string): Promise<FolderEntry[]>;
  isTrusted(): boolean;
  showProblems(files: [file: string, problems: Problem[]][]): void;
  /** Assets have been checked again, and their problems shown. */
  noteChecked(): void;
}

export type ServiceFunctions = ReturnType<typeof createService>;
export type Host = BirpcReturn<HostFunctions, object>;
export type Service = BirpcReturn<ServiceFunctions, HostFunctions>;

export interface Channel {
  post(message: unknown): void;
  on(listener: (message: unknown) => void): void;
}

export type StartThread = (extensionUri: Uri, onFailure: (message: string) => void) => Channel & { dispose(): void };

/** A first check of a large workspace on a slow file system may take any time. */
export const noTimeout = { timeout: -1 };
