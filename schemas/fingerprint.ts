/** A key that is equal for loaded values of equal content. Strokes and images bring their own, so they cost nothing. */
export function fingerprint(value: unknown): string {
  return JSON.stringify(value, (_, part: { fingerprint?: string } | null | undefined) => part?.fingerprint ?? part);
}

/** A 53-bit hash of some words, chained onto an earlier one. Two lanes of multiply and shift; not cryptographic. */
export function hashWords(words: Uint32Array, from: number, to: number, earlier: number): number {
  let low = (earlier >>> 0) ^ 0x9e3779b9;
  let high = (earlier / 2 ** 32) ^ (to - from);
  for (let index = from; index < to; index++) {
    const word = words[index] ?? 0;
    low = Math.imul(low ^ word, 0x85ebca6b);
    low ^= low >>> 15;
    high = Math.imul(high + low, 0xc2b2ae35);
    high ^= high >>> 13;
  }
  return (high >>> 11) * 2 ** 32 + ((low ^ high) >>> 0);
}
