/** The quick fixes that problems offer. */
import type { Json, Path, Step } from '../edit/intent';
import type { Fix, Remedy } from '../problem';
import { nearestName, quote } from '../wording';

export function pathOf(dotted: string): Path {
  return dotted === '' ? [] : dotted.split('.').map((key) => (/^\d+$/.test(key) ? Number(key) : key));
}

/** Writes a value in place of the text at fault. */
export function writing(value: string | number | boolean): Fix {
  return { title: `Change to ${typeof value === 'string' ? quote(value) : value}`, write: value };
}

export function writingNearest(name: string, candidates: Iterable<string>): Remedy {
  const nearest = nearestName(name, candidates);
  return { fixes: nearest === undefined ? [] : [writing(nearest)] };
}

/** Sets a key in the file that the problem is in, which may so far have only inherited it. */
export function setting(dotted: string, value: Json): Fix {
  const written = Array.isArray(value) ? `[${value.join(', ')}]` : value;
  return { title: `Set "${dotted}" to ${written}`, intent: { op: 'set', path: pathOf(dotted), value } };
}

export function removing(parent: string, key: string): Fix {
  return { title: `Remove ${quote(key)}`, intent: { op: 'remove', path: [...pathOf(parent), key] } };
}

/** The moves that sort the first items of a list by these ranks. Each item keeps its text and its comments. */
export function sortingMoves(dotted: string, ranks: number[]): Step[] {
  const path = pathOf(dotted);
  return ranks.flatMap((rank, from) => {
    const to = ranks.slice(0, from).filter((earlier) => earlier <= rank).length;
    return to < from ? { op: 'move', path, from, to } : [];
  });
}
