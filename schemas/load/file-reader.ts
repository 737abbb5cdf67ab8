/** The files around an asset. A file is an opaque id, such as a path or a URI, with one spelling. */
export interface FileReader {
  /** Follows a path with forward slashes from the folder that holds `from`. Undefined if it is in no folder. */
  resolve(from: string, relativePath: string): string | undefined;
  /** In bytes. Undefined if there is no such file. */
  size(file: string): Promise<number | undefined>;
  readText(file: string): Promise<string>;
  readBytes(file: string): Promise<Uint8Array>;
  /** The names of a folder's entries. It may reject if there is no such folder. */
  list(folder: string): Promise<string[]>;
  /** Whether shaders from these files may run. Without this they may. */
  isTrusted?(): Promise<boolean>;
}
