/** Whole rows of pixels from the top, in pieces of any height. */
export type Rows = AsyncIterable<Uint8Array<ArrayBuffer>> | Iterable<Uint8Array<ArrayBuffer>>;

/** The same bytes in blocks of `length`. The last may be shorter. */
export async function* inBlocks(pieces: Rows, length: number): AsyncGenerator<Uint8Array<ArrayBuffer>> {
  let rest = new Uint8Array(0);
  for await (const piece of pieces) {
    let start = 0;
    if (rest.length > 0) {
      start = Math.min(length - rest.length, piece.length);
      const joined = new Uint8Array(rest.length + start);
      joined.set(rest);
      joined.set(piece.subarray(0, start), rest.length);
      rest = joined;
      if (rest.length < length) continue;
      yield rest;
    }
    for (; start + length <= piece.length; start += length) yield piece.subarray(start, start + length);
    rest = piece.subarray(start);
  }
  if (rest.length > 0) yield rest;
}

/** How many rows make a block that is worth handing to a thread. */
export function rowsPerBlock(rowBytes: number): number {
  return Math.ceil(2 ** 19 / rowBytes);
}
