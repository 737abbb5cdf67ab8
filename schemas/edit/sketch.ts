/** Reads a file for an editor without parsing its strokes, which may run to megabytes. The text must be valid. */
import { isObject, type Json, type JsonObject, type Path } from './intent';
import { containerAt, opensAt, parseValue, rootOf } from './outline';

const longLists = ['strokes', 'instances'];

/** Undefined if it has a comment or a trailing comma. This is many times faster than the parser that takes those. */
function plainValue(text: string): Json | undefined {
  try {
    return JSON.parse(text) as Json;
  } catch {
    return undefined;
  }
}

/** The file's value, with null for each stroke. */
export function sketchOf(text: string): JsonObject {
  const read = (start: number, end: number, key?: string): Json => {
    const source = text.slice(start, end);
    const holdsLongList = longLists.some((name) => key === name || source.includes(`"${name}"`));
    if (!opensAt(text, start) || !holdsLongList) return plainValue(source) ?? parseValue(source) ?? null;
    const { entries, isList } = containerAt(text, start);
    if (isList) return entries.map((item) => (key === 'strokes' ? null : read(item.valueStart, item.end)));
    return Object.fromEntries(entries.map((member) => [member.key, read(member.valueStart, member.end, member.key)]));
  };
  const root = rootOf(text);
  const value = root && read(root.start, root.end);
  return isObject(value) ? value : {};
}

/** For each offset, the path of the innermost entry that holds it. */
export function pathsAt(text: string, offsets: number[]): Path[] {
  const paths: Path[] = offsets.map(() => []);
  const search = (start: number, path: Path, wanted: [number, number][]): void => {
    if (wanted.length === 0 || !opensAt(text, start)) return;
    containerAt(text, start).entries.forEach((entry, index) => {
      const inside = wanted.filter(([, offset]) => offset >= entry.start && offset < entry.end);
      for (const [which] of inside) paths[which] = [...path, entry.key ?? index];
      search(entry.valueStart, [...path, entry.key ?? index], inside);
    });
  };
  search(rootOf(text)?.start ?? 0, [], [...offsets.entries()]);
  return paths;
}
