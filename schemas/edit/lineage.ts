/** Follows `extends` through the files as they are written. */
import { builtinPrefix, builtins } from '../builtins';
import type { AssetKindName } from '../kinds';
import { limits } from '../limits';
import type { FileReader } from '../load/file-reader';
import type { JsonObject } from './intent';
import { sketchOf } from './sketch';

export interface WrittenFile {
  /** Or `builtin:<name>`. */
  file: string;
  text: string;
  written: JsonObject;
}

/** Undefined if `from` is in no folder. */
export function targetOf(reference: string, from: string, files: FileReader): string | undefined {
  return reference.startsWith(builtinPrefix) ? reference : files.resolve(from, reference.replaceAll('\\', '/'));
}

/** The file, then the one that it extends, and so on. Each that is asked for must be there, and valid JSON. */
export async function* walkLineage(kind: AssetKindName, start: string, files: FileReader): AsyncGenerator<WrittenFile> {
  let file: string | undefined = start;
  for (let depth = 0; file !== undefined && depth <= limits.extendsDepth; depth++) {
    const isBuiltin = file.startsWith(builtinPrefix);
    const text = isBuiltin ? (builtins[kind][file.slice(builtinPrefix.length)] ?? '') : await files.readText(file);
    const written = sketchOf(text);
    yield { file, text, written };
    file = typeof written.extends === 'string' ? targetOf(written.extends, file, files) : undefined;
  }
}

export async function writtenLineage(kind: AssetKindName, start: string, files: FileReader): Promise<WrittenFile[]> {
  const lineage: WrittenFile[] = [];
  for await (const file of walkLineage(kind, start, files)) lineage.push(file);
  return lineage;
}

/** The same files, but for one that has this text. */
export function withText(files: FileReader, file: string, text: string): FileReader {
  return Object.assign(Object.create(files) as FileReader, {
    size: async (asked: string) => (asked === file ? text.length : files.size(asked)),
    readText: async (asked: string) => (asked === file ? text : files.readText(asked)),
  });
}
