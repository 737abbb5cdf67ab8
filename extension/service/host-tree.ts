import { URI, Utils } from 'vscode-uri';
import type { FileTree, FolderEntry } from '../../schemas/workspace/file-tree';
import type { Documents } from './documents';
import type { Patrol } from './patrol';
import type { Host } from './protocol';

/** Larger files are read one at a time, so that they do not pile up in memory. */
const largeBytes = 2 ** 20;

/** The files of the editor's file systems, with unsaved text standing for its file. */
export class HostTree implements FileTree {
  private readonly large = new Set<string>();
  private largeReads = Promise.resolve();

  constructor(
    private readonly host: Host,
    private readonly documents: Documents,
    private readonly patrol: Patrol,
  ) {}

  resolve(from: string, relativePath: string): string | undefined {
    const uri = URI.parse(from);
    return uri.scheme === 'untitled' ? undefined : Utils.joinPath(uri, '..', relativePath).toString();
  }

  child(folder: string, name: string): string {
    return Utils.joinPath(URI.parse(folder), name).toString();
  }

  pathOf(file: string): string {
    const { scheme, authority, path } = URI.parse(file);
    return `${scheme}:${authority}${path.replace(/\/$/, '')}`;
  }

  isTrusted(): Promise<boolean> {
    return this.host.isTrusted();
  }

  async size(file: string): Promise<number | undefined> {
    const text = this.documents.unsavedText(file);
    if (text !== undefined) return new TextEncoder().encode(text).length;
    const facts = await this.host.stat(file);
    this.patrol.sawFile(file, facts);
    if (facts && facts.size > largeBytes) this.large.add(file);
    return facts?.size;
  }

  async readText(file: string): Promise<string> {
    return this.documents.unsavedText(file) ?? new TextDecoder().decode(await this.readBytes(file));
  }

  readBytes(file: string): Promise<Uint8Array> {
    const read = (): Promise<Uint8Array> => this.host.read(file);
    if (!this.large.delete(file)) return read();
    const bytes = this.largeReads.then(read);
    this.largeReads = bytes.then(
      () => {},
      () => {},
    );
    return bytes;
  }

  async list(folder: string): Promise<string[]> {
    return (await this.entries(folder)).map(({ name }) => name);
  }

  /** A folder can go while it is being searched, and the news of that follows. */
  async entries(folder: string): Promise<FolderEntry[]> {
    const entries = await this.host.entries(folder).catch(() => []);
    this.patrol.sawFolder(folder, entries);
    return entries;
  }
}
