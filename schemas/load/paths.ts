/** Paths as references write them. */
import { builtinPrefix } from '../builtins';

export function isAbsolute(path: string): boolean {
  return /^([\\/]|[a-z]+:[\\/])/i.test(path);
}

/** Splits at either slash, and leaves ".." only at the start. */
export function segmentsOf(path: string): string[] {
  const segments: string[] = [];
  for (const segment of path.split(/[\\/]/)) {
    if (segment === '..' && segments.length > 0 && segments.at(-1) !== '..') segments.pop();
    else if (segment !== '' && segment !== '.') segments.push(segment);
  }
  return segments;
}

/** The reference that leads from one file to another, given their whole paths. Undefined across drives. */
export function referenceBetween(from: string, to: string): string | undefined {
  const folder = from.split('/').slice(0, -1);
  const target = to.split('/');
  let shared = 0;
  while (shared < folder.length && folder[shared] === target[shared]) shared++;
  const path = [...folder.slice(shared).fill('..'), ...target.slice(shared)].join('/');
  if (shared === 0 || /^[a-z]:$/i.test(target[shared] ?? '')) return undefined;
  return path.startsWith(builtinPrefix) ? `./${path}` : path;
}
