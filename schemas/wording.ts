/** Pieces of the sentences in problems and in help. */
import { distance } from 'fastest-levenshtein';
import type { Range } from './field';

const longestQuote = 120;

/** Text from a file, made safe for a one-line message. */
export function quote(text: string): string {
  return JSON.stringify(text.length > longestQuote ? `${text.slice(0, longestQuote)}…` : text);
}

export function alternatives(names: readonly string[]): string {
  const quoted = names.map(quote);
  return quoted.length > 1 ? `${quoted.slice(0, -1).join(', ')} or ${quoted.at(-1)}` : quoted.join('');
}

export function count(amount: number, noun: string): string {
  return `${amount} ${noun}${amount === 1 ? '' : 's'}`;
}

export function describeRange([min, max]: Range): string {
  return `${min} to ${max}`;
}

/** The candidate that takes the fewest edits to reach, ignoring letter case. */
export function nearestName(name: string, candidates: Iterable<string>): string | undefined {
  const typed = name.slice(0, longestQuote).normalize('NFKC').toLowerCase();
  let nearest: string | undefined;
  let fewestEdits = Infinity;
  for (const candidate of candidates) {
    const lower = candidate.toLowerCase();
    // A name with its end left off, such as "wind" for "windDegrees", is as near as one slip.
    const edits = Math.min(distance(typed, lower), lower.startsWith(typed) ? 1 : Infinity);
    if (edits < fewestEdits) [nearest, fewestEdits] = [candidate, edits];
  }
  return nearest;
}

/** Whether a name looks like a slip for another, and is not just the nearest of several unlike it. */
export function isSlipFor(name: string, other: string): boolean {
  const [typed, meant] = [name.slice(0, longestQuote).normalize('NFKC').toLowerCase(), other.toLowerCase()];
  return meant.startsWith(typed) || 2 * distance(typed, meant) <= meant.length;
}

/** A sentence to append to a message, with its leading space. */
export function didYouMean(name: string, candidates: Iterable<string>): string {
  const nearest = nearestName(name, candidates);
  return nearest === undefined ? '' : ` Did you mean ${quote(nearest)}?`;
}

export function messageOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}
